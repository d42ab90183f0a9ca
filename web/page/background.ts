/** The solver in a worker. Only the latest job matters: starting one gives up the one before. */

import type { Progress } from "./tileslide.js";
import type { Job, Reply, Results } from "./worker.js";

/**
 * A busy worker hears nothing, and can only be replaced, which loses its tables. So a job that was
 * given up has this many milliseconds to end by itself.
 */
const GRACE = 500;

const BROKEN = "the solver could not be loaded: reload the page";

export interface Listener<Result> {
  onProgress(progress: Progress): void;
  onResult(result: Result): void;
  onError(message: string): void;
}

export class Background {
  readonly #wasm: Promise<WebAssembly.Module>;
  #worker: Worker;
  #isBusy = false;
  #isBroken = false;
  /** Who waits for the running job, unless it was given up. */
  #listener?: Listener<never>;
  #waiting?: { job: Job; listener: Listener<never> };
  #graceTimer?: number;

  constructor(wasm: Promise<WebAssembly.Module>) {
    this.#wasm = wasm;
    this.#worker = this.#spawn();
  }

  start<J extends Job>(job: J, listener: Listener<Results[J["call"]]>): void {
    if (this.#isBroken) {
      listener.onError(BROKEN);
      return;
    }
    this.giveUp();
    this.#waiting = { job, listener };
    if (!this.#isBusy) this.#next();
  }

  /** Drops the latest job. Its listener hears no more. */
  giveUp(): void {
    this.#listener = this.#waiting = undefined;
    if (this.#isBusy) this.#graceTimer ??= setTimeout(() => this.#replaceWorker(), GRACE);
  }

  /** Drops the latest job and ends its work at once. */
  cancel(): void {
    this.giveUp();
    if (this.#isBusy) this.#replaceWorker();
  }

  #spawn(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    worker.onerror = () => {
      this.#isBroken = true;
      this.#listener?.onError(BROKEN);
    };
    this.#wasm.then((wasm) => worker.postMessage(wasm));
    return worker;
  }

  #replaceWorker(): void {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = this.#spawn();
    this.#next();
  }

  #next(): void {
    clearTimeout(this.#graceTimer);
    const [waiting, worker] = [this.#waiting, this.#worker];
    this.#graceTimer = this.#waiting = undefined;
    this.#listener = waiting?.listener;
    this.#isBusy = waiting !== undefined;
    if (waiting) this.#wasm.then(() => worker.postMessage(waiting.job));
  }

  #receive(reply: Reply): void {
    const listener = this.#listener;
    if ("progress" in reply) {
      listener?.onProgress(reply.progress);
    } else if ("error" in reply) {
      // A call that ran out of memory leaves the module unfit for another.
      this.#replaceWorker();
      listener?.onError(reply.error);
    } else {
      this.#next();
      listener?.onResult(reply.result as never);
    }
  }
}
