//! Decodes and reduces pictures away from the frame.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};

use image::imageops::FilterType;
use image::{DynamicImage, ImageResult, RgbaImage};

use super::Content;
use super::render::{Scaled, premultiply};
use crate::ui::draw::Image;

/// A picture at its full size, with premultiplied alpha.
pub fn decode(bytes: &[u8]) -> ImageResult<DynamicImage> {
    let picture = doorwalker_pixels::upright(bytes)?;
    let has_alpha = picture.color().has_alpha();
    let mut pixels = picture.into_rgba8();
    if has_alpha {
        premultiply(&mut pixels);
    }
    Ok(pixels.into())
}

pub fn resize(decoded: &DynamicImage, to: Scaled) -> RgbaImage {
    decoded.resize_exact(to.width, to.height(), FilterType::CatmullRom).into_rgba8()
}

/// Remembers the small pictures decoded lately, since a card is soon wanted again at another size.
pub struct Decoder {
    content: Content,
    recent: VecDeque<(Image, DynamicImage)>,
}

impl Decoder {
    const BUDGET_BYTES: usize = 6 << 20;

    pub fn new(content: Content) -> Self {
        Self { content, recent: VecDeque::new() }
    }

    pub fn load(&mut self, picture: Scaled) -> Option<RgbaImage> {
        let known = self
            .recent
            .iter()
            .position(|(asset, _)| *asset == picture.asset)
            .and_then(|index| self.recent.remove(index));
        let decoded = known
            .map(|(_, decoded)| decoded)
            .or_else(|| decode(&self.content.bytes(picture.asset.asset)?).ok())?;
        if is_large(picture.asset) && picture.width == decoded.width() {
            return Some(decoded.into_rgba8());
        }
        let pixels = resize(&decoded, picture);
        if !is_large(picture.asset) {
            self.recent.push_back((picture.asset, decoded));
        }
        while self.recent.iter().map(|(_, decoded)| decoded.as_bytes().len()).sum::<usize>()
            > Self::BUDGET_BYTES
        {
            self.recent.pop_front();
        }
        Some(pixels)
    }
}

fn is_large(asset: Image) -> bool {
    asset.def.width.max(asset.def.height) > 600
}

/// One thread takes the large pictures and one the small, so that cards never wait for a backdrop.
pub struct Loader {
    queues: [Sender<Scaled>; 2],
    done: Receiver<(Scaled, Option<RgbaImage>)>,
}

impl Loader {
    pub fn new(content: Content) -> Self {
        let (deliver, done) = channel();
        let queues = [deliver.clone(), deliver].map(|deliver| {
            let (queue, wanted) = channel();
            let mut decoder = Decoder::new(content);
            std::thread::spawn(move || {
                wanted.iter().try_for_each(|picture| deliver.send((picture, decoder.load(picture))))
            });
            queue
        });
        Self { queues, done }
    }

    pub fn request(&mut self, picture: Scaled) {
        // The threads last as long as the queues do.
        let _ = self.queues[usize::from(is_large(picture.asset))].send(picture);
    }

    pub fn poll(&mut self) -> Option<(Scaled, Option<RgbaImage>)> {
        self.done.try_recv().ok()
    }
}
