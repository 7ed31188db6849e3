use quick_xml::events::Event;

use super::canvas::Pen;
use super::*;
use crate::palette::{BLUE, RED};

const NAME: &str = "</script><b>\"&\u{1} =1+1 Orléans";

/// One chart of each kind, in which every figure is `value`, `times` over.
fn flat_charts(value: f64, times: usize) -> Vec<Box<dyn Chart>> {
    let shapes = [vec![Shape::Bar(0.0, value)], Shape::estimate(value, value, value)].concat();
    let rows = vec![Interval { label: NAME.into(), text: "0".into(), colour: RED, shapes }; times];
    let axis = |scale| Axis::new("Axis", scale, [value]).padded();
    let points = vec![Point { x: value, y: value, low: value, high: value }; times];
    let stack = Stack { name: NAME.into(), colour: RED, counts: vec![value as u64; times] };
    let places: Vec<f64> = (0..times).map(|place| place as f64).collect();
    vec![
        Box::new(Intervals {
            axis: axis(Scale::Points),
            rows,
            band: None,
            reference: Some(0.0),
            keys: vec![],
        }),
        Box::new(Curves {
            x: axis(Scale::Whole),
            y: axis(Scale::Percent),
            curves: vec![Curve { name: NAME.into(), colour: RED, points }],
            guides: vec![Guide::Level(value, BLUE, "Level".into())],
        }),
        Box::new(Histogram::new(["Across", "Up"], Scale::Number, (0.0, value), vec![stack], vec![])),
        Box::new(Heat {
            titles: [NAME.into(), "Up".into()],
            cells: places.iter().map(|&x| ([x, 0.0], Some(value))).collect(),
            sides: [("Red".into(), RED), ("Blue".into(), BLUE)],
            marks: vec![Mark { at: [0.0; 2], round: true, text: "Here".into() }],
        }),
    ]
}

#[test]
fn flat_and_tiny_data_draw_as_sound_svg_with_names_as_text() {
    for (value, times) in [(0.0, 1), (1.0, 1), (1.0, 40), (0.5, 3)] {
        for (chart, width) in flat_charts(value, times).iter().flat_map(|c| [(c, WIDE), (c, NARROW)]) {
            let svg = chart.svg(width, Some("Title")).unwrap();
            assert!(!svg.contains("NaN") && !svg.contains("=\"-2") && !svg.contains('\u{1}'), "{svg}");
            assert!(svg.contains("&lt;/script&gt;&lt;b&gt;&quot;&amp;  =1+1 Orléans"), "{svg}");
            let mut reader = quick_xml::Reader::from_str(&svg);
            while reader.read_event().unwrap() != Event::Eof {}
        }
    }
}

#[test]
fn an_axis_of_one_value_still_has_ticks() {
    for scale in [Scale::Percent, Scale::Points, Scale::Number, Scale::Whole] {
        for values in [vec![], vec![0.0], vec![1.0, 1.0], vec![f64::NAN]] {
            assert!(Axis::new("", scale, values).padded().ticks(6).len() >= 2, "{scale:?}");
        }
    }
}

#[test]
fn ticks_read_in_the_units_of_the_scale() {
    let labels = |axis: Axis| axis.ticks(6).into_iter().map(|(_, label)| label).collect::<Vec<_>>();
    assert_eq!(labels(Axis::shares("")), ["0%", "20%", "40%", "60%", "80%", "100%"]);
    assert_eq!(labels(Axis::new("", Scale::Points, [-0.11, 0.11])), ["-10", "-5", "0", "+5", "+10"]);
    assert_eq!(labels(Axis::new("", Scale::Whole, [1.0, 3.0])), ["1", "2", "3"]);
}

#[test]
fn wrapping_loses_nothing_and_fits() {
    for text in
        ["sides.york.battles.warwick.leader.activation=4", "A long name with Orléans in it", &"é".repeat(60)]
    {
        let lines = Pen::LABEL.wrap(text, 100);
        assert!(lines.iter().all(|line| Pen::LABEL.width(line) <= 100), "{lines:?}");
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
}
