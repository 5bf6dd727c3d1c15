//! A grid of numbers: a mask, a height or a channel.

#[derive(Clone)]
pub struct Field {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

impl Field {
    pub fn from_fn(width: usize, height: usize, value: impl Fn(i32, i32) -> f32) -> Self {
        let mut values = Vec::with_capacity(width * height);
        (0..height as i32).for_each(|y| values.extend((0..width as i32).map(|x| value(x, y))));
        Self { width, height, values }
    }

    /// Zero outside the grid.
    #[inline]
    pub fn at(&self, x: i32, y: i32) -> f32 {
        let (x, y) = (x as usize, y as usize);
        if x < self.width && y < self.height { self.values[y * self.width + x] } else { 0.0 }
    }

    #[inline]
    pub fn between(&self, x: f32, y: f32) -> f32 {
        let (left, top) = ((x + 4096.0) as i32 - 4096, (y + 4096.0) as i32 - 4096);
        let (across, down) = (x - left as f32, y - top as f32);
        let row = |y| self.at(left, y) * (1.0 - across) + self.at(left + 1, y) * across;
        row(top) * (1.0 - down) + row(top + 1) * down
    }

    /// Two box blurs, which cost the same at any radius.
    pub fn blurred(mut self, radius: f32) -> Self {
        let reach = (radius.round() as usize).clamp(1, 400);
        for _ in 0..2 {
            self.blur_rows(reach);
            self.blur_columns(reach);
        }
        self
    }

    fn blur_rows(&mut self, reach: usize) {
        let share = 1.0 / (2 * reach + 1) as f32;
        let mut padded = vec![0.0; self.width + 2 * reach + 1];
        for row in self.values.chunks_exact_mut(self.width) {
            padded[reach..][..row.len()].copy_from_slice(row);
            let mut sum: f32 = padded[..=2 * reach].iter().sum();
            for (x, value) in row.iter_mut().enumerate() {
                *value = sum * share;
                sum += padded[x + 2 * reach + 1] - padded[x];
            }
        }
    }

    fn blur_columns(&mut self, reach: usize) {
        let share = 1.0 / (2 * reach + 1) as f32;
        let source = self.values.clone();
        let mut sums = vec![0.0; self.width];
        let add = |sums: &mut [f32], y: usize, weight: f32| {
            let row = source.chunks_exact(self.width).nth(y).unwrap_or_default();
            sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value * weight);
        };
        (0..reach).for_each(|y| add(&mut sums, y, share));
        for (y, row) in self.values.chunks_exact_mut(self.width).enumerate() {
            add(&mut sums, y + reach, share);
            row.copy_from_slice(&sums);
            add(&mut sums, y.wrapping_sub(reach), -share);
        }
    }

    /// Blows a mask up like a balloon, giving the square of its height: a strip becomes a cylinder.
    /// Solves Poisson's equation on a coarse grid first, then refines.
    pub fn inflated(&self) -> Self {
        let (width, height) = (self.width, self.height);
        let mut heights = if width.min(height) > 12 {
            let inside =
                |x, y| (0..4).map(|k| self.at(2 * x + k % 2, 2 * y + k / 2)).sum::<f32>() / 4.0;
            let coarse = Self::from_fn(width.div_ceil(2), height.div_ceil(2), inside).inflated();
            Self::from_fn(width, height, |x, y| {
                4.0 * coarse.between(x as f32 / 2.0 - 0.25, y as f32 / 2.0 - 0.25)
            })
        } else {
            Self::from_fn(width, height, |_, _| 0.0)
        };
        for _ in 0..(400_000 / (width * height)).clamp(5, 30) {
            for y in 0..height as i32 {
                for x in 0..width as i32 {
                    let around =
                        heights.at(x + 1, y) + heights.at(x, y - 1) + heights.at(x, y + 1) + 2.0;
                    let cover = self.at(x, y);
                    heights.values[y as usize * width + x as usize] =
                        (around + heights.at(x - 1, y)) * (cover * 0.25);
                }
            }
        }
        heights
    }
}
