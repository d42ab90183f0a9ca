/** The elements of index.html that the scripts use. */

function find<T extends HTMLElement>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return element;
}

const part = (id: string): HTMLElement => find(id, HTMLElement);
const button = (id: string): HTMLButtonElement => find(id, HTMLButtonElement);
const select = (id: string): HTMLSelectElement => find(id, HTMLSelectElement);

export const page = {
  main: part("main"),
  share: button("share"),

  board: part("board"),
  help: part("help"),
  made: part("made"),
  left: part("left"),
  proof: part("proof"),
  status: part("status"),
  otherGoal: button("other-goal"),
  work: part("work"),
  workText: part("work-text"),
  progress: find("progress", HTMLProgressElement),
  cancel: button("cancel"),
  solve: button("solve"),
  hint: button("hint"),
  restart: button("restart"),

  solution: part("solution"),
  solutionTitle: part("solution-title"),
  longer: button("longer"),
  back: button("back"),
  play: button("play"),
  forward: button("forward"),
  position: find("position", HTMLInputElement),
  speed: select("speed"),
  tiles: part("tiles"),
  copyMoves: button("copy-moves"),

  width: select("width"),
  height: select("height"),
  level: select("level"),
  shuffle: button("shuffle"),
  arrange: button("arrange"),
  goal: select("goal"),
  goalPicture: part("goal-picture"),
  goalForm: find("goal-form", HTMLFormElement),
  goalText: find("goal-text", HTMLInputElement),
  pasteForm: find("paste-form", HTMLFormElement),
  pasteText: find("paste-text", HTMLTextAreaElement),

  faults: { board: part("board-fault"), paste: part("paste-fault"), goal: part("goal-fault") },
};
