//! A path as an animated GIF. After the first frame, each covers just the two cells that change.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::picture::Picture;
use super::pixels::{Painter, Patch, TRANSPARENT};
use crate::board::{Error, Path};

// Times in hundredths of a second, as the format has them.
const REST_AT_START: u16 = 100;
const REST_AT_END: u16 = 200;
const FRAME: u16 = 3;

impl Picture {
    /// A GIF file in which the tiles slide along a path, over and over.
    ///
    /// # Errors
    /// As [`Picture::animated_svg`].
    pub fn gif(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.check(path)?;
        animation(self, path).map_err(|error| Error::Unsupported(error.to_string()))
    }
}

fn animation(picture: &Picture, path: &Path) -> Result<Vec<u8>, EncodingError> {
    let (start, painter) = (&picture.board, Painter::new(picture));
    let first = frame(painter.whole(start));
    let mut encoder = Encoder::new(Vec::new(), first.width, first.height, &painter.palette())?;
    encoder.set_repeat(Repeat::Infinite)?;
    encoder.write_frame(&Frame {
        delay: REST_AT_START,
        transparent: Some(TRANSPARENT),
        ..first
    })?;

    let pace = (Picture::pace(path).as_millis() / 10) as u16;
    let frames = pace * 3 / 4 / FRAME;
    let mut board = start.clone();
    for (index, &step) in path.moves().iter().enumerate() {
        let to = board.blank();
        let tile = painter.tile(board.slide(step).expect("the path was checked"));
        let rest = if index + 1 == path.moves().len() { REST_AT_END } else { 0 };
        for number in 1..=frames {
            let time = f32::from(number) / f32::from(frames);
            let eased = time * time * (3.0 - 2.0 * time);
            let delay = if number < frames { FRAME } else { pace - FRAME * (frames - 1) + rest };
            let patch = painter.sliding(&tile, board.blank(), to, eased);
            encoder.write_frame(&Frame { delay, ..frame(patch) })?;
        }
    }
    encoder.into_inner()
}

fn frame(Patch { origin: [left, top], size: [width, height], pixels }: Patch) -> Frame<'static> {
    Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        buffer: pixels.into(),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}
