/** Runs the slow calls off the page's thread. `background.ts` is the other end. */

import type { GenerateOptions, PathOptions, Pixels, Progress, Rows } from "./tileslide.js";
import { generate, init, matchPictures, review, solve } from "./tileslide.js";

export type Job =
  | { call: "solve"; board: Rows; options: PathOptions }
  | { call: "review"; board: Rows; moves: string; options: PathOptions }
  | { call: "generate"; size: string; options: GenerateOptions }
  | { call: "match"; scrambled: Pixels; finished: Pixels; size: string };

export interface Results {
  solve: ReturnType<typeof solve>;
  review: ReturnType<typeof review>;
  generate: Rows;
  match: ReturnType<typeof matchPictures>;
}

export type Reply = { progress: Progress } | { result: Results[Job["call"]] } | { error: string };

function reply(message: Reply): void {
  postMessage(message);
}

function run(job: Job): Results[Job["call"]] {
  const onProgress = (progress: Progress): void => reply({ progress });
  switch (job.call) {
    case "solve":
      return solve(job.board, { ...job.options, onProgress });
    case "review":
      return review(job.board, job.moves, { ...job.options, onProgress });
    case "generate":
      return generate(job.size, { ...job.options, onProgress });
    case "match":
      return matchPictures(job.scrambled, job.finished, job.size);
  }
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
