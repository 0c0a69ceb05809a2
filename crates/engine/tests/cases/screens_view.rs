//! The App screens view's answers, with an encoder that knows one synonym.

use faultlens_core::models::Model;
use faultlens_engine::{Analysis, ScreenFinder};
use faultlens_protocol::encoding::{Item, Request};
use faultlens_protocol::screens::{Chore, ScreenQuery};
use faultlens_protocol::{ModelRanking, Window};

use crate::support::{analyse, file};

const SCREENSHOT: &[u8] = include_bytes!("../../../../web/examples/sprout/screens/02-plant.jpg");

fn app() -> Analysis {
    let dump = |id: &str| {
        format!(r#"<hierarchy><node class="Button" resource-id="a:id/{id}" bounds="[0,0][90,90]"/></hierarchy>"#)
    };
    analyse(vec![
        file("app/screens/first.xml", dump("watering")),
        file("app/screens/second.xml", dump("snooze")),
        file("app/screens/second.jpg", SCREENSHOT),
        file("app/report.md", "The alarm for watering is late."),
    ])
}

fn query(method: Option<&str>, models: &[Model]) -> ScreenQuery {
    ScreenQuery { method: method.map(str::to_owned), models: models.to_vec(), ..ScreenQuery::default() }
}

fn encode(request: &Request) -> Vec<Vec<f32>> {
    let rings = |item: &Item| !matches!(item, Item::Text(text) if !text.contains("alarm") && !text.contains("snooze"));
    request.items.iter().map(|item| if rings(item) { vec![1.0, 0.0] } else { vec![0.0, 1.0] }).collect()
}

/// Does every chore, and gives the requests with what Locate is told.
fn run(finder: &mut ScreenFinder, analysis: &Analysis, query: &ScreenQuery) -> (Vec<Request>, Option<ModelRanking>) {
    let mut requests = Vec::new();
    loop {
        match finder.chore(analysis, query, Some("second")).0 {
            Chore::Done(ranking) => return (requests, ranking),
            Chore::Encode(batch_id, request) => {
                assert!(!requests.contains(&request), "{request:?} is asked for again");
                finder.learn(batch_id, encode(&request));
                requests.push(request);
            }
        }
    }
}

fn best(finder: &mut ScreenFinder, analysis: &Analysis, query: &ScreenQuery) -> String {
    let gallery = finder.gallery(analysis, query, Window { offset: 0, length: 1 }, &mut |_| String::new());
    format!("{} by {}", gallery.cards[0].id, gallery.ranked_by.join(" "))
}

#[test]
fn words_rank_until_the_model_has_run_and_after_it_has_gone() {
    let (analysis, mut finder, meaning) = (app(), ScreenFinder::default(), query(Some("sentence"), &[Model::MiniLm]));
    assert_eq!(best(&mut finder, &analysis, &meaning), "first by lexical");
    let for_locate = run(&mut finder, &analysis, &meaning).1.unwrap();
    assert_eq!(best(&mut finder, &analysis, &meaning), "second by sentence");
    assert_eq!(for_locate.screens[0], ("second".to_owned(), vec![0]));
    assert_eq!(best(&mut finder, &analysis, &query(Some("fusion"), &[])), "first by lexical");
}

#[test]
fn texts_come_before_pictures_and_a_second_query_encodes_only_itself() {
    let (analysis, mut finder, both) = (app(), ScreenFinder::default(), query(None, &Model::ALL));
    let models: Vec<_> = run(&mut finder, &analysis, &both).0.iter().map(|it| it.model).collect();
    assert_eq!(models, [Model::MiniLm, Model::Siglip, Model::Siglip]);
    assert!(best(&mut finder, &analysis, &both).ends_with("by lexical sentence image"));

    let second = ScreenQuery { sentences: Some(vec!["No alarm".to_owned()]), ..both };
    let alone = Model::ALL.map(|model| Request { model, items: vec![Item::Text("No alarm".to_owned())] });
    assert_eq!(run(&mut finder, &app(), &second).0, alone);
}

#[test]
fn the_vectors_of_an_earlier_batch_are_not_taken_for_a_later_one() {
    let (analysis, mut finder, meaning) = (app(), ScreenFinder::default(), query(Some("sentence"), &[Model::MiniLm]));
    let other = ScreenQuery { sentences: Some(vec!["Something else".to_owned()]), ..meaning.clone() };
    let Chore::Encode(batch_id, request) = finder.chore(&analysis, &other, None).0 else {
        panic!("nothing is encoded")
    };
    finder.chore(&analysis, &meaning, None);
    finder.learn(batch_id, encode(&request));
    assert_eq!(best(&mut finder, &analysis, &meaning), "first by lexical");
}
