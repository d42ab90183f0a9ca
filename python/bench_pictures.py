"""Measures how often `match_pictures` reads a whole board right. Needs Pillow and scikit-image.

The pictures are those that scikit-image ships, and seeded drawings. Each trial crops one anew.
"""

import argparse
import io
import time
from collections import Counter
from collections.abc import Callable
from importlib.resources import files

import numpy
import tileslide
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

SHIPPED = """astronaut.png brick.png camera.png chelsea.png coffee.png coins.png color.png grass.png
    gravel.png horse.png hubble_deep_field.jpg ihc.png logo.png moon.png motorcycle_left.png
    retina.jpg rocket.jpg text.png"""
SQUARE = numpy.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)
CELL = 120

Points = NDArray[numpy.float64]
Source = Callable[[Generator], Image.Image]


def colour(rng: Generator) -> tuple[int, ...]:
    return tuple(rng.integers(0, 256, 3).tolist())


def shipped(name: str) -> Source:
    image = Image.open(io.BytesIO((files("skimage") / "data" / name).read_bytes())).convert("RGB")

    def crop(rng: Generator) -> Image.Image:
        side = int(min(image.size) * rng.uniform(0.7, 1))
        x, y = (int(rng.integers(0, extent - side + 1)) for extent in image.size)
        return image.crop((x, y, x + side, y + side))

    return crop


def cartoon(rng: Generator) -> Image.Image:
    """Flat colours, in which some tiles are alike."""
    image = Image.new("RGB", (600, 600), colour(rng))
    draw = ImageDraw.Draw(image)
    for _ in range(14):
        x, y, radius = *rng.uniform(0, 600, 2), rng.uniform(30, 130)
        draw.regular_polygon((x, y, radius), int(rng.integers(3, 9)), fill=colour(rng), outline=0)
    return image


def clouds(rng: Generator) -> Image.Image:
    """Smooth colours with no edge."""
    cells = Image.fromarray(rng.integers(0, 256, (4, 4, 3), numpy.uint8))
    return cells.resize((600, 600), Image.Resampling.BICUBIC)


def scrambled(picture: Image.Image, board: tileslide.Board, rng: Generator) -> Image.Image:
    side, line = board.width, int(rng.integers(1, 5))
    image = Image.new("RGB", picture.size, colour(rng))
    for cell, tile in enumerate(board.cells):
        (y, x), (row, column) = divmod(tile - 1, side), divmod(cell, side)
        box = (x * CELL + line, y * CELL + line, (x + 1) * CELL - line, (y + 1) * CELL - line)
        if tile:
            image.paste(picture.crop(box), (column * CELL + line, row * CELL + line))
    return image


def shot(image: Image.Image, rng: Generator, is_photo: bool) -> tuple[Image.Image, Points]:
    """The board on a page at another scale and brightness, as JPEG, with its corners 2% off."""
    side = int(rng.integers(300, 900))
    corners = (SQUARE + 0.2 + is_photo * rng.uniform(-0.15, 0.15, (4, 2))) * side
    rows = [
        row
        for (x, y), (u, v) in zip(corners, SQUARE * side, strict=True)
        for row in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])
    ]
    page = image.resize((side, side), Image.Resampling.LANCZOS).transform(
        (side * 7 // 5,) * 2,
        Image.Transform.PERSPECTIVE,
        numpy.linalg.solve(rows, (SQUARE * side).ravel()).tolist(),
        Image.Resampling.BICUBIC,
        fillcolor=colour(rng),
    )
    if is_photo:
        page = page.filter(ImageFilter.GaussianBlur(rng.uniform(0.5, 1.5)))
    pixels = numpy.asarray(page) * rng.uniform(0.8, 1.2)
    if is_photo:
        ramp, (across, down) = numpy.linspace(-1, 1, len(pixels)), rng.uniform(-0.15, 0.15, 2)
        pixels *= (1 + across * ramp + down * ramp[:, None])[..., None] * rng.uniform(0.9, 1.1, 3)
        pixels += rng.normal(0, 4, pixels.shape)
    file = io.BytesIO()
    quality = int(rng.integers(60, 91))
    Image.fromarray(pixels.clip(0, 255).astype(numpy.uint8)).save(file, "JPEG", quality=quality)
    angles = rng.uniform(0, 2 * numpy.pi, 4)
    return Image.open(file), corners + 0.02 * side * numpy.c_[numpy.cos(angles), numpy.sin(angles)]


def trial(source: Source, side: int, rng: Generator, is_photo: bool) -> tuple[list[str], float]:
    """What is true of one match, and its seconds."""
    picture = source(rng).resize((side * CELL,) * 2, Image.Resampling.LANCZOS)
    (board,) = tileslide.generate(side, seed=int(rng.integers(1 << 32)))
    first, first_corners = shot(scrambled(picture, board, rng), rng, is_photo)
    second, second_corners = shot(picture, rng, is_photo)
    start = time.perf_counter()
    found, doubtful = tileslide.match_pictures(
        first,
        second,
        side,
        scrambled_corners=first_corners.tolist(),
        finished_corners=second_corners.tolist(),
    )
    seconds = time.perf_counter() - start
    assert isinstance(found.goal, tileslide.Board)
    numbers = found.goal.cells
    wrong = {at for at, tile in enumerate(board.cells) if found.cells[at] != numbers[tile - 1]}
    facts = {
        "right": not wrong,
        "right, with look-alike tiles": not wrong and len(set(numbers)) < len(numbers),
        "right, with cells marked": not wrong and bool(doubtful),
        "wrong, with no cell marked": bool(wrong) and not doubtful,
    }
    return [fact for fact, holds in facts.items() if holds], seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=20, help="for each picture")
    parser.add_argument("--side", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    sources = {name: shipped(name) for name in SHIPPED.split()} | {
        "cartoon": cartoon,
        "clouds": clouds,
    }
    for kind in ("screenshots", "photos"):
        rng, slowest = numpy.random.default_rng(options.seed), 0.0
        counts, misses = Counter[str](), Counter[str]()
        for name, source in [*sources.items()] * options.trials:
            facts, seconds = trial(source, options.side, rng, kind == "photos")
            counts.update(facts)
            misses.update([] if "right" in facts else [name])
            slowest = max(slowest, seconds)
        print(f"{len(sources) * options.trials} {kind}, the slowest in {slowest:.3f} s")
        print(f"  {dict(counts)}\n  wrong: {dict(misses)}")


if __name__ == "__main__":
    main()
