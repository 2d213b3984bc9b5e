import { expect, test } from "vitest";
import { sleep } from "../../tests/support/stops.ts";
import { Queue } from "./queue.ts";

test("work runs in order of arrival, past a failure, and other keys do not wait for it", async () => {
  const queue = new Queue();
  const order = [];
  const task = (name, ms) => () => sleep(ms).then(() => order.push(name));
  await Promise.allSettled([
    queue.run(task("slow", 20), "a"),
    queue.run(() => Promise.reject(new Error("broken")), "a"),
    queue.run(task("quick", 0), "a"),
    queue.run(task("elsewhere", 0), "b"),
  ]);
  expect(order).toEqual(["elsewhere", "slow", "quick"]);
});

test("one who leaves from further back lets nobody past the front", async () => {
  const queue = new Queue();
  const [front, impatient, last] = [queue.turn(), queue.turn(), queue.turn()];
  let served = false;
  await front.take();
  impatient.take();
  last.take().then(() => {
    served = true;
  });
  impatient.leave();
  await sleep(1);
  expect(served).toBe(false);
  front.leave();
  await last.take();
  expect(served).toBe(true);
});
