//! What the checks need to know about one file.

use std::io::{Cursor, Read};
use std::path::Path;

use doorwalker_pixels::{Fault, Picture};
use serde::{Deserialize, Serialize};

use super::{MUSIC_ENDINGS, has_ending};
use crate::read::LARGEST_FILE;

#[derive(Clone, Serialize, Deserialize)]
pub enum Media {
    Picture(Picture),
    Music,
}

pub fn measure(root: &Path, path: &str, bytes: u64) -> Result<Media, Fault> {
    if bytes > LARGEST_FILE {
        return Err(Fault::TooLarge(format!("is larger than {} MiB", LARGEST_FILE >> 20)));
    }
    let unreadable = |error: std::io::Error| Fault::Unreadable(error.to_string());
    if has_ending(path, &MUSIC_ENDINGS) {
        let mut head = Vec::new();
        std::fs::File::open(root.join(path))
            .and_then(|file| file.take(512).read_to_end(&mut head))
            .map_err(unreadable)?;
        return match head.as_slice() {
            [b'O', b'g', b'g', b'S', ..] => match first_ogg_packet(&head) {
 [1, b'v', b'o', b'r', b'b', b'i', b's', ..] => read_vorbis(&std::fs::read(root.join(path)).map_err(unreadable)?),
 [0x7f, b'F', b'L', b'A', b'C', ..] => Ok(Media::Music),
 _ => Err(Fault::Damaged("the game plays an Ogg file of Vorbis or FLAC, and not of Opus or any other codec".to_owned())),
 },
            [b'f', b'L', b'a', b'C', ..]
            | [b'I', b'D', b'3', ..]
            | [0xff, 0xe0..=0xff, ..] => Ok(Media::Music),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => Ok(Media::Music),
            _ => Err(Fault::Damaged("it is not Ogg, MP3, FLAC or WAV".to_owned())),
        };
    }
    doorwalker_pixels::measure(&std::fs::read(root.join(path)).map_err(unreadable)?)
        .map(Media::Picture)
}

/// Decodes the codebooks and the first sound. The rest is held to its checksums, since decoding it all would take seconds.
fn read_vorbis(bytes: &[u8]) -> Result<Media, Fault> {
    let read = || {
        let mut decoder = lewton::inside_ogg::OggStreamReader::new(Cursor::new(bytes)).ok()?;
        decoder.read_dec_packet().ok()??;
        let mut packets = decoder.into_inner();
        while !packets.read_packet().ok()??.last_in_stream() {}
        Some(Media::Music)
    };
    read().ok_or_else(|| Fault::Damaged("it is damaged or cut short".to_owned()))
}

/// It names the codec. It follows a header of 27 bytes, the last of which is the length of a table after it (RFC 3533).
fn first_ogg_packet(head: &[u8]) -> &[u8] {
    head.get(26).and_then(|&table| head.get(27 + usize::from(table)..)).unwrap_or_default()
}
