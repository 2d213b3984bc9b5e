// Node takes longer to set up `process.stdout` than we take to draw a box, so it is used only where it is needed.
const { fstatSync, writeSync } = process.getBuiltinModule("node:fs");

/** stdout or stderr. */
type Descriptor = 1 | 2;

const streams = new Map<Descriptor, NodeJS.WriteStream>();

/** The stream for stdout or stderr. Once it has been created, all later writes use it, so that they stay in order. */
export function streamOf(descriptor: Descriptor): NodeJS.WriteStream {
  // An error event with no listener would end the process with the wrong code.
  const stream = streams.get(descriptor) ?? (descriptor === 1 ? process.stdout : process.stderr).on("error", () => {});
  streams.set(descriptor, stream);
  return stream;
}

/** Resolves once all of the text has been written. */
export async function write(descriptor: Descriptor, text: string): Promise<void> {
  let rest = Buffer.from(text);
  try {
    if (!streams.has(descriptor) && !mayBeTerminal(descriptor)) {
      while (rest.length > 0) rest = rest.subarray(writeSync(descriptor, rest));
      return;
    }
  } catch (error) {
    // A full non-blocking pipe gives EAGAIN. Write the rest through the stream, which can wait.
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
