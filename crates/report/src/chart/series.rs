use crate::canvas::Point;
use crate::{Canvas, Colour};

/// One set of data in a [`Chart`](crate::Chart). An empty name keeps it out of the legend.
/// Points that are not finite are left out.
#[derive(Clone, Debug)]
pub struct Series {
    pub(super) name: String,
    pub(super) style: Option<usize>,
    form: Form,
    /// For a band or a histogram, its outline.
    points: Vec<Point>,
    error_bars: Vec<[Point; 2]>,
    markers: bool,
    dashed: bool,
    is_grey: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Line,
    Points,
    Level,
    Band,
    Histogram,
}

fn is_finite(&(x, y): &Point) -> bool {
    x.is_finite() && y.is_finite()
}

impl Series {
    fn new(name: impl Into<String>, form: Form, points: impl IntoIterator<Item = Point>) -> Series {
        let points = points.into_iter().filter(is_finite).collect();
        let (markers, dashed) = (form == Form::Points, form == Form::Level);
        Series {
            name: name.into(),
            style: None,
            form,
            points,
            error_bars: Vec::new(),
            markers,
            dashed,
            is_grey: false,
        }
    }

    /// A line through `points`.
    pub fn line(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Series {
        Series::new(name, Form::Line, points)
    }

    /// A marker at each of `points`.
    pub fn points(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Series {
        Series::new(name, Form::Points, points)
    }

    /// A dashed line across the chart at height `y`.
    pub fn level(name: impl Into<String>, y: f64) -> Series {
        Series::new(name, Form::Level, [(0.0, y)])
    }

    /// A shaded band through `(x, low, high)`.
    pub fn band(
        name: impl Into<String>,
        spans: impl IntoIterator<Item = (f64, f64, f64)>,
    ) -> Series {
        let (low, high): (Vec<_>, Vec<_>) =
            spans.into_iter().map(|(x, low, high)| ((x, low), (x, high))).unzip();
        Series::new(name, Form::Band, low.into_iter().chain(high.into_iter().rev()))
    }

    /// Shaded bars from zero, one for each `(left, right, height)`, in order from the left.
    pub fn histogram(
        name: impl Into<String>,
        bins: impl IntoIterator<Item = (f64, f64, f64)>,
    ) -> Series {
        let mut outline: Vec<Point> = Vec::new();
        for (left, right, height) in bins {
            if outline.last().is_some_and(|last| (last.0 - left).abs() < 1e-6 * (right - left)) {
                outline.pop();
            } else {
                outline.push((left, 0.0));
            }
            outline.extend([(left, height), (right, height), (right, 0.0)]);
        }
        Series::new(name, Form::Histogram, outline)
    }

    /// Adds a marker at each point.
    pub fn with_markers(self) -> Series {
        Series { markers: true, ..self }
    }

    /// Adds error bars, each given by its two ends.
    pub fn with_error_bars(self, bars: impl IntoIterator<Item = [(f64, f64); 2]>) -> Series {
        Series {
            error_bars: bars.into_iter().filter(|bar| bar.iter().all(is_finite)).collect(),
            ..self
        }
    }

    /// Dashes the line.
    pub fn dashed(self) -> Series {
        Series { dashed: true, ..self }
    }

    /// Draws it in grey, with the marker that it would have had.
    pub fn in_grey(self) -> Series {
        Series { is_grey: true, ..self }
    }

    fn colour(&self, style: usize) -> Colour {
        const GREY: usize = 6;
        Colour::nth(if self.is_grey { GREY } else { style })
    }

    /// Takes colour and marker number `style`, instead of those of its place in the chart.
    pub fn styled(self, style: usize) -> Series {
        Series { style: Some(style), ..self }
    }

    pub(super) fn stands_on_zero(&self) -> bool {
        self.form == Form::Histogram
    }

    /// The points that the axes must span.
    pub(super) fn extent(&self) -> impl Iterator<Item = Point> {
        let points = self.points.iter().chain(self.error_bars.iter().flatten());
        points.map(|&(x, y)| (if self.form == Form::Level { f64::NAN } else { x }, y))
    }

    /// Draws the series; `place` maps data to the canvas, and stops at the frame.
    pub(super) fn draw(&self, canvas: &mut Canvas, style: usize, place: &dyn Fn(Point) -> Point) {
        let points: Vec<Point> = match self.form {
            Form::Level => self
                .points
                .iter()
                .flat_map(|&(_, y)| [(f64::MIN, y), (f64::MAX, y)])
                .map(place)
                .collect(),
            _ => self.points.iter().copied().map(place).collect(),
        };
        self.draw_body(canvas, style, &points);
        if self.markers {
            let radius = if points.len() > 150 { 1.8 } else { 3.6 };
            points
                .iter()
                .for_each(|&point| marker(canvas, point, radius, style, self.colour(style)));
        }
        for bar in &self.error_bars {
            let (dx, dy) =
                if bar[0].1 == bar[1].1 && bar[0].0 != bar[1].0 { (0.0, 3.0) } else { (3.0, 0.0) };
            let ends = bar.map(place);
            canvas.line(&ends, 0.9, self.colour(style));
            for (x, y) in ends {
                canvas.line(&[(x - dx, y - dy), (x + dx, y + dy)], 0.9, self.colour(style));
            }
        }
    }

    /// Draws the series' entry in the legend, 26 wide, to the right of a point.
    pub(super) fn draw_key(&self, canvas: &mut Canvas, style: usize, (x, y): Point) {
        match self.form {
            Form::Band | Form::Histogram => {
                let corners =
                    [(x, y + 5.0), (x, y - 5.0), (x + 26.0, y - 5.0), (x + 26.0, y + 5.0)];
                self.draw_body(canvas, style, &corners);
            }
            _ => self.draw_body(canvas, style, &[(x, y), (x + 26.0, y)]),
        }
        if self.markers {
            marker(canvas, (x + 13.0, y), 3.6, style, self.colour(style));
        }
    }

    fn draw_body(&self, canvas: &mut Canvas, style: usize, points: &[Point]) {
        let colour = self.colour(style);
        match self.form {
            Form::Points => {}
            Form::Band => canvas.polygon(points, colour, 0.16),
            Form::Histogram => {
                canvas.polygon(points, colour, 0.22);
                canvas.line(points, 1.1, colour);
            }
            Form::Line | Form::Level if self.dashed => dashes(canvas, points, colour),
            Form::Line | Form::Level => canvas.line(points, 1.6, colour),
        }
    }
}

/// Markers differ in shape as well as colour, for print in grey.
fn marker(canvas: &mut Canvas, (x, y): Point, radius: f64, style: usize, colour: Colour) {
    let corners: &[Point] = match style % 4 {
        0 => return canvas.disc((x, y), radius, colour),
        1 => &[(0.0, -1.25), (1.15, 0.8), (-1.15, 0.8)],
        2 => &[(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
        _ => &[(0.0, -1.25), (1.25, 0.0), (0.0, 1.25), (-1.25, 0.0)],
    };
    let corners: Vec<Point> =
        corners.iter().map(|(dx, dy)| (x + radius * dx, y + radius * dy)).collect();
    canvas.polygon(&corners, colour, 1.0);
}

fn dashes(canvas: &mut Canvas, points: &[Point], colour: Colour) {
    const DASH: f64 = 6.0;
    const PERIOD: f64 = 10.0;
    let mut travelled = 0.0;
    for (from, to) in points.iter().zip(points.iter().skip(1)) {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let length = (dx * dx + dy * dy).sqrt();
        let along =
            |distance: f64| (from.0 + dx * distance / length, from.1 + dy * distance / length);
        let mut start = -(travelled % PERIOD);
        while start < length {
            let (first, last) = (f64::max(start, 0.0), (start + DASH).min(length));
            if first < last {
                canvas.line(&[along(first), along(last)], 1.4, colour);
            }
            start += PERIOD;
        }
        travelled += length;
    }
}
