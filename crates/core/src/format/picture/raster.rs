//! Decoding a picture's file into pixels.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, metadata::Orientation,
};

use crate::{
    format::{Bitmap, MAX_FILE_BYTES, MAX_PIXELS, check_area, check_limit},
    grid::MazeError,
};

pub(super) type Rgb = [u8; 3];

/// The kind of picture that a file holds, if it holds one.
pub(in crate::format) fn kind(bytes: &[u8]) -> Option<ImageFormat> {
    image::guess_format(bytes).ok().filter(|&kind| match kind {
        ImageFormat::Png => true,
        // A title may begin as a picture does, with "P1" or "BM", but has no header or zero byte.
        ImageFormat::Pnm => (ImageReader::with_format(Cursor::new(bytes), kind))
            .into_dimensions()
            .is_ok(),
        _ => bytes.contains(&0),
    })
}

/// A decoded picture, at 8 bits a channel.
pub(in crate::format) struct Raster {
    pub(super) width: usize,
    pub(in crate::format) height: usize,
    channels: usize,
    samples: Vec<u8>,
    /// The grey that shows through transparent pixels.
    pub(super) backdrop: u8,
}

impl Raster {
    pub(in crate::format) fn decode(bytes: &[u8]) -> Result<Self, MazeError> {
        let kind = image::guess_format(bytes).unwrap_or(ImageFormat::Png);
        let name = format!("{kind:?}").to_uppercase();
        let refuse = |error| match error {
            ImageError::Limits(_) => {
                let most = MAX_FILE_BYTES >> 20;
                let cause = format!("one row, or the metadata, decodes to over {most} MiB");
                MazeError::file(format!("the picture is too large: {cause}")).past_limit()
            }
            ImageError::Unsupported(cause) => MazeError::file(format!(
                "this {name} picture cannot be read, so save it as a PNG: {cause}"
            )),
            _ => MazeError::file(format!("the {name} is damaged or cut short: {error}")),
        };
        let mut limits = Limits::default();
        if kind == ImageFormat::Png {
            // This bounds what is unpacked before the size is known, such as a colour profile.
            limits.max_alloc = Some(MAX_FILE_BYTES as u64);
        }
        let mut reader = ImageReader::with_format(Cursor::new(bytes), kind);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(refuse)?;
        let (width, height) = decoder.dimensions();
        check_area("the picture", width.into(), height.into())?;
        let unpacked = decoder.total_bytes();
        check_limit(unpacked, 4 * MAX_PIXELS, "the pixels take more bytes")?;
        if width == 0 || height == 0 {
            return Err(MazeError::file("the picture has no pixels"));
        }
        let orientation = match kind {
            ImageFormat::Jpeg => decoder.orientation().map_err(refuse)?,
            _ => Orientation::NoTransforms,
        };
        let mut image = DynamicImage::from_decoder(decoder).map_err(refuse)?;
        image.apply_orientation(orientation);

        let (width, height) = (image.width() as usize, image.height() as usize);
        let channels = usize::from(image.color().channel_count());
        let mut samples = image.into_bytes();
        if samples.len() > width * height * channels {
            let high = |&pair: &[u8; 2]| (u16::from_ne_bytes(pair) >> 8) as u8;
            samples = samples.as_chunks().0.iter().map(high).collect();
        }
        Ok(Self {
            width,
            height,
            channels,
            samples,
            backdrop: 255,
        })
    }

    /// The picture with a grey for each pixel, from its colour and its opacity.
    pub(in crate::format) fn into_grey(self, grey: impl Fn(Rgb, u8) -> u8) -> Self {
        Self {
            samples: self.map(grey),
            channels: 1,
            ..self
        }
    }

    pub(in crate::format) fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    /// The pixels whose colours pass a test.
    pub(super) fn bitmap(&self, test: impl Fn(Rgb) -> bool) -> Bitmap {
        let (mut bitmap, mut index) = (Bitmap::empty(self.size()), 0);
        // Most pixels repeat the one before, and a test can be slow.
        let mut last = ([0; 3], test([0; 3]));
        for y in 0..self.height {
            self.visit_row(y, |rgb| {
                if rgb != last.0 {
                    last = (rgb, test(rgb));
                }
                bitmap.insert_if(index, last.1);
                index += 1;
            });
        }
        bitmap
    }

    pub(super) fn has_color(&self) -> bool {
        self.channels >= 3
    }

    pub(super) fn has_alpha(&self) -> bool {
        self.channels.is_multiple_of(2)
    }

    /// A value for each pixel, in reading order, from its colour and its opacity.
    pub(super) fn map<T>(&self, value: impl Fn(Rgb, u8) -> T) -> Vec<T> {
        fn each<const N: usize, T>(samples: &[u8], value: impl Fn([u8; N]) -> T) -> Vec<T> {
            samples.as_chunks().0.iter().map(|&p| value(p)).collect()
        }
        match self.channels {
            1 => each(&self.samples, |[v]| value([v; 3], 255)),
            2 => each(&self.samples, |[v, alpha]| value([v; 3], alpha)),
            3 => each(&self.samples, |rgb| value(rgb, 255)),
            _ => each(&self.samples, |[r, g, b, alpha]| value([r, g, b], alpha)),
        }
    }

    /// Visits the colours of a row as they show on the backdrop.
    #[inline]
    pub(super) fn visit_row(&self, y: usize, mut visit: impl FnMut(Rgb)) {
        let length = self.width * self.channels;
        let row = &self.samples[y * length..][..length];
        let shown = |value: u8, alpha: u8| {
            let [value, alpha, behind] = [value, alpha, self.backdrop].map(u32::from);
            ((value * alpha + behind * (255 - alpha)) / 255) as u8
        };
        match self.channels {
            1 => row.iter().for_each(|&v| visit([v; 3])),
            2 => (row.as_chunks().0.iter()).for_each(|&[v, a]| visit([shown(v, a); 3])),
            3 => row.as_chunks().0.iter().for_each(|&rgb| visit(rgb)),
            _ => (row.as_chunks().0.iter())
                .for_each(|&[r, g, b, a]| visit([shown(r, a), shown(g, a), shown(b, a)])),
        }
    }

    /// Whether every colour passes a test.
    pub(super) fn all(&self, test: impl Fn(Rgb) -> bool) -> bool {
        if self.channels == 1 {
            let fails: [bool; 256] = std::array::from_fn(|grey| !test([grey as u8; 3]));
            return !self.samples.iter().any(|&grey| fails[usize::from(grey)]);
        }
        (0..self.height).all(|y| {
            let mut passes = true;
            self.visit_row(y, |rgb| passes = passes && test(rgb));
            passes
        })
    }
}

/// Brightness, from 0 to 255.
#[inline]
pub(super) fn luma([r, g, b]: Rgb) -> u32 {
    (77 * u32::from(r) + 150 * u32::from(g) + 29 * u32::from(b)) >> 8
}
