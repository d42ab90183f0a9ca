/** Each address keeps its place in the game for as long as the tab lives, through reloads and Back. */

import type { Course, Way } from "./game.js";
import type { Picture } from "./pictures.js";

const VERSION = 1;
const PREFIX = "tileslide ";

export interface Place {
  course: Course;
  best?: Way;
  isFollowing: boolean;
  inStages: boolean;
  showsNumbers: boolean;
}

/** If the room is used up, other games make way. If storage is refused, the game goes on without. */
function write(key: string, value: unknown): void {
  const attempt = (): void =>
    sessionStorage.setItem(PREFIX + key, JSON.stringify({ version: VERSION, value }));
  try {
    try {
      attempt();
    } catch {
      const others = Object.keys(sessionStorage).filter(
        (key) => key.startsWith(PREFIX) && !key.endsWith(location.hash),
      );
      for (const other of others) sessionStorage.removeItem(other);
      attempt();
    }
  } catch {}
}

function read<T>(key: string): T | undefined {
  try {
    const { version, value } = JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "{}");
    return version === VERSION ? value : undefined;
  } catch {
    return undefined;
  }
}

const hashOf = (address: string): string => new URL(address).hash;

export const savePlace = (address: string, place: Place): void =>
  write(`place ${hashOf(address)}`, place);
export const loadPlace = (address: string): Place | undefined => read(`place ${hashOf(address)}`);
export const savePicture = (address: string, picture?: Picture): void =>
  write(`picture ${hashOf(address)}`, picture);
export const loadPicture = (address: string): Picture | undefined =>
  read(`picture ${hashOf(address)}`);
