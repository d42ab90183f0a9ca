/** Runs the slow calls off the page's thread. `background.ts` is the other end. */

import type { Answer, GenerateOptions, Progress, Rows, SolveOptions } from "./tileslide.js";
import { generate, init, solve } from "./tileslide.js";

export type Job =
  | { call: "solve"; board: Rows; options: SolveOptions }
  | { call: "generate"; size: string; options: GenerateOptions };

export type Results = { solve: Answer; generate: Rows };

export type Reply = { progress: Progress } | { result: Answer | Rows } | { error: string };

function reply(message: Reply): void {
  postMessage(message);
}

function run(job: Job): Answer | Rows {
  const onProgress = (progress: Progress): void => reply({ progress });
  return job.call === "solve"
    ? solve(job.board, { ...job.options, onProgress })
    : generate(job.size, { ...job.options, onProgress });
}

let ready: Promise<void> | undefined;

// The first message is the compiled module, and the others are jobs.
self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Job>) => {
  if (data instanceof WebAssembly.Module) {
    ready = init(data);
    return;
  }
  try {
    await ready;
    reply({ result: run(data as Job) });
  } catch (error) {
    reply({ error: error instanceof Error ? error.message : String(error) });
  }
};
