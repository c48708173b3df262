//! Where two pictures of a page differ.

use std::{io::Cursor, path::Path};

use base64::{Engine, prelude::BASE64_STANDARD};
use foxhand_platform::files;
use foxhand_protocol::{Error, Result, control::Image};
use image::{ImageFormat, Pixel, Rgb, RgbImage};

/// The longest side of a picture that goes into a reply.
const INLINE_SIDE: u32 = 1568;
const MARK: Rgb<u8> = Rgb([230, 0, 0]);

pub fn load(path: &Path) -> Result<RgbImage> {
    let bytes = std::fs::read(path).map_err(|cause| files::failure("read", path, &cause))?;
    decode(&bytes).map_err(|cause| {
        let message = format!("{} could not be read as a PNG picture: {cause}", path.display());
        Error::bad_argument(message, "Give `compareTo` a picture that browser_screenshot saved.")
    })
}

fn decode(png: &[u8]) -> image::ImageResult<RgbImage> {
    Ok(image::load_from_memory_with_format(png, ImageFormat::Png)?.into_rgb8())
}

/// The verdict and, if they differ, a picture of where. What only one of them covers differs.
pub fn compare(earlier: &RgbImage, png: &[u8]) -> Result<(String, Option<Image>)> {
    let now = decode(png).map_err(Error::internal)?;
    let (width, height) = (earlier.width().max(now.width()), earlier.height().max(now.height()));
    let step = width.max(height).div_ceil(INLINE_SIDE);
    // Few shades keep the picture small.
    let faded =
        |x, y| now.get_pixel_checked(x * step, y * step).map_or(255, |pixel| 195 + pixel.to_luma()[0] / 64 * 20);
    let mut picture = RgbImage::from_fn(width.div_ceil(step), height.div_ceil(step), |x, y| Rgb([faded(x, y); 3]));
    let (mut count, mut from, mut to) = (0_u64, (width, height), (0, 0));
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        if earlier.get_pixel_checked(x, y) != now.get_pixel_checked(x, y) {
            (count, from, to) = (count + 1, (from.0.min(x), from.1.min(y)), (to.0.max(x), to.1.max(y)));
            picture.put_pixel(x / step, y / step, MARK);
        }
    }
    if count == 0 {
        return Ok(("0% of the pixels differ: the pictures are the same.".into(), None));
    }
    let share = count as f64 * 100.0 / (f64::from(width) * f64::from(height));
    let share = if share < 0.01 { "Under 0.01".into() } else { format!("{share:.2}") };
    let mut verdict =
        format!("{share}% of the pixels differ ({count}), from {from:?} to {to:?}. The picture shows them in red.");
    if earlier.dimensions() != now.dimensions() {
        verdict +=
            &format!(" It was {}x{} px, and is {}x{}.", earlier.width(), earlier.height(), now.width(), now.height());
    }
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).map_err(Error::internal)?;
    Ok((verdict, Some(Image { mime_type: "image/png".into(), base64: BASE64_STANDARD.encode(bytes.into_inner()) })))
}
