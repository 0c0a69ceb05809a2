//! A PNG or JPEG file as the square of pixels that SigLIP takes.

use std::io::Cursor;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use faultlens_core::limits;
use faultlens_core::wording::number;
use zune_core::bytestream::ZCursor;
use zune_core::colorspace::ColorSpace;
use zune_core::options::DecoderOptions;
use zune_jpeg::JpegDecoder;

use crate::BadPicture;

pub const SIDE: usize = 224;

/// Red, green, blue and a byte that counts for nothing: the reference implementation drops transparency too.
struct Image {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 4]>,
}

fn damaged(error: impl ToString) -> BadPicture {
    BadPicture(format!("its file is damaged ({})", error.to_string().trim().trim_end_matches('.')))
}

impl Image {
    fn blank(width: usize, height: usize) -> Result<Self, BadPicture> {
        if width as u64 * height as u64 > limits::SCREENSHOT_PIXELS {
            return Err(BadPicture(format!("it has more than {} pixels", number(limits::SCREENSHOT_PIXELS))));
        }
        Ok(Self { width, height, pixels: vec![[0; 4]; width * height] })
    }

    fn from_png(bytes: &[u8]) -> Result<Self, BadPicture> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut image = Self::blank(reader.info().width as usize, reader.info().height as usize)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let n_samples = reader.next_frame(&mut samples).map_err(damaged)?.color_type.samples();
        for (pixel, samples) in image.pixels.iter_mut().zip(samples.chunks_exact(n_samples)) {
            *pixel = match *samples {
                [red, green, blue, ..] => [red, green, blue, 0],
                _ => [samples[0]; 4],
            };
        }
        Ok(image)
    }

    fn from_jpeg(bytes: &[u8]) -> Result<Self, BadPicture> {
        let most = u16::MAX.into();
        let options = DecoderOptions::default().set_max_width(most).set_max_height(most);
        // Unless it is strict, the decoder paints the missing part of a file grey.
        let options = options.jpeg_set_out_colorspace(ColorSpace::RGBA).set_strict_mode(true);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
        decoder.decode_headers().map_err(damaged)?;
        let (width, height) = decoder.output_dimensions().unwrap_or_default();
        let mut image = Self::blank(width, height)?;
        decoder.decode_into(image.pixels.as_flattened_mut()).map_err(damaged)?;
        Ok(image)
    }

    /// The part of a rectangle that lies in the image.
    fn crop(&self, edges: [u32; 4]) -> Result<Self, BadPicture> {
        let [left, top, right, bottom] = edges.map(|edge| edge as usize);
        let (right, bottom) = (right.min(self.width), bottom.min(self.height));
        if left >= right || top >= bottom {
            return Err(BadPicture("it is empty, or lies outside its screenshot".to_owned()));
        }
        let pixels = (top..bottom).flat_map(|y| &self.pixels[y * self.width..][left..right]).copied().collect();
        Ok(Self { width: right - left, height: bottom - top, pixels })
    }

    fn resize(&self, width: usize, height: usize) -> Result<Self, BadPicture> {
        let mut resized = Self::blank(width, height)?;
        let from =
            TypedImageRef::<U8x4>::from_buffer(self.width as u32, self.height as u32, self.pixels.as_flattened());
        let to = TypedImage::<U8x4>::from_buffer(width as u32, height as u32, resized.pixels.as_flattened_mut());
        let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom)).use_alpha(false);
        Resizer::new().resize_typed(&from.map_err(damaged)?, &mut to.map_err(damaged)?, &options).map_err(damaged)?;
        Ok(resized)
    }
}

/// A picture as the model sees it: 224 rows of 224 pixels, of which the first three bytes count.
pub fn pixels(bytes: &[u8], crop: Option<[u32; 4]>) -> Result<Vec<[u8; 4]>, BadPicture> {
    let image = match bytes {
        [0x89, b'P', b'N', b'G', ..] => Image::from_png(bytes)?,
        [0xff, 0xd8, ..] => Image::from_jpeg(bytes)?,
        _ => return Err(BadPicture("it is neither PNG nor JPEG".to_owned())),
    };
    let image = image.crop(crop.unwrap_or([0, 0, u32::MAX, u32::MAX]))?;
    // Pillow's bicubic filter rounds and clips between its passes, so their order shows at sharp edges.
    Ok(image.resize(SIDE, image.height)?.resize(SIDE, SIDE)?.pixels)
}
