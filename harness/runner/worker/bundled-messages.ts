import type { MessagePort } from "node:worker_threads";
import type { ChannelOptions } from "birpc";

/**
 * While `isWanted`, messages that are posted in one go travel as one, since each would otherwise wake the other thread.
 * Their answers come back as one too, so a step that never ends then holds up those that have.
 */
export function bundleMessages(
  port: MessagePort,
  isWanted: () => boolean,
  onFailure: (error: unknown) => void,
): Pick<ChannelOptions, "post" | "on"> {
  const waiting: unknown[] = [];
  const send = (): void => port.postMessage(waiting.splice(0));
  const sendLater = (): void => {
    try {
      send();
    } catch (error) {
      onFailure(error);
    }
  };
  return {
    post(message) {
      const isFirst = waiting.push(message) === 1;
      if (!isWanted()) send();
      // A tick that a microtask asks for comes after all the other microtasks.
      else if (isFirst) queueMicrotask(() => process.nextTick(sendLater));
    },
    on: (listener) => port.on("message", (messages: unknown[]) => messages.forEach((each) => listener(each))),
  };
}
