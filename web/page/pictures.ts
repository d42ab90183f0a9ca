/** Images, decoded and scaled by the browser. None leaves the device. */

/** What is cut onto the tiles. */
export interface Picture {
  /** A `data:` URL, so that it can be stored. */
  url: string;
  /** Its width over its height. */
  aspect: number;
}

/** The longer side of a picture on the tiles, in pixels. */
export const TILED_SIDE = 1000;

/** Draws an image file, at most `side` pixels each way. Throws if it is none. */
export async function decode(
  file: Blob,
  side: number,
  canvas = document.createElement("canvas"),
): Promise<HTMLCanvasElement> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
  } catch {
    throw new Error("This file is not a picture that the browser can read.");
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const scale = Math.min(1, side / Math.max(image.width, image.height));
  [canvas.width, canvas.height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const pen = penOf(canvas);
  // Else what is transparent would turn black.
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

export function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("The browser cannot draw pictures.");
  return pen;
}

export function pictureOf(source: HTMLCanvasElement | ImageData): Picture {
  const { width, height } = source;
  const canvas =
    source instanceof ImageData
      ? Object.assign(document.createElement("canvas"), { width, height })
      : source;
  if (source instanceof ImageData) penOf(canvas).putImageData(source, 0, 0);
  return { url: canvas.toDataURL("image/jpeg", 0.85), aspect: width / height };
}
