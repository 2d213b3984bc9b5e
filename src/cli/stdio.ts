// Node takes longer to set up `process.stdout` than we take to draw a box, so it is used only where it is needed.
const { fstatSync, writeSync } = process.getBuiltinModule("node:fs");

/** stdout or stderr. */
type Descriptor = 1 | 2;

const streams = new Map<Descriptor, NodeJS.WriteStream>();

/** Once this is taken, all writes go through it, and so keep their order. */
export function streamOf(descriptor: Descriptor): NodeJS.WriteStream {
  // An error event that nobody hears would end the process with the wrong code.
  const stream = streams.get(descriptor) ?? (descriptor === 1 ? process.stdout : process.stderr).on("error", () => {});
  streams.set(descriptor, stream);
  return stream;
}

/** Resolves once all of the text has gone. */
export async function write(descriptor: Descriptor, text: string): Promise<void> {
  let rest = Buffer.from(text);
  try {
    if (!streams.has(descriptor) && !mayBeTerminal(descriptor)) {
      while (rest.length > 0) rest = rest.subarray(writeSync(descriptor, rest));
      return;
    }
  } catch (error) {
    // Only a stream can wait on a full pipe that does not block.
    if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
  }
  await new Promise<void>((resolve, reject) =>
    streamOf(descriptor).write(rest, (error) => (error ? reject(error) : resolve())),
  );
}

/** The width of the terminal on stdout, if there is one. */
export function columns(): number | undefined {
  return mayBeTerminal(1) ? process.stdout.columns : undefined;
}

function mayBeTerminal(descriptor: Descriptor): boolean {
  return fstatSync(descriptor).isCharacterDevice();
}
