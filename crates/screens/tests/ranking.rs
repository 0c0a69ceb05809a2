//! Rankings of small apps, by words and by vectors that the tests make up.

use std::sync::Arc;

use faultlens_core::Rank;
use faultlens_screens::{App, Bounds, Combine, Hierarchy, Method, Question, Ranking, Screenshot, Target, Vectors};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn dump(body: &str) -> Arc<Hierarchy> {
    let xml =
        format!("<hierarchy rotation='0'><FrameLayout bounds='[0,0][1000,1900]'>{body}</FrameLayout></hierarchy>");
    Arc::new(Hierarchy::read(xml.as_bytes()).expect("it is a dump"))
}

fn png(width: u32, height: u32, mark: &str) -> Screenshot {
    let header = [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", &width.to_be_bytes()[..], &height.to_be_bytes()].concat();
    Screenshot::read([&header, mark.as_bytes(), b"IEND"].concat()).expect("it has a header")
}

fn app(dumps: &[(&str, &str)], pictured: &[&str]) -> App {
    let dumps = dumps.iter().map(|(id, body)| (format!("{id}.xml"), dump(body))).collect();
    let screenshots = pictured.iter().map(|id| (format!("shots/{id}.png"), png(500, 1000, id))).collect();
    App::new(dumps, screenshots).expect("they are few").0
}

const LIST: &str = "<TextView text='Notes'/><ImageButton resource-id='a:id/btnAdd' bounds='[800,1700][1200,1900]'/>";
const LOGIN: &str = "<EditText hint='Password'/><Button text='Sign in'/>";
const SETTINGS: &str =
    "<View/><Row><TextView text='Dark theme'/><Switch/></Row><Row><TextView text='Sync'/><Switch/></Row>";
const SCREENS: [(&str, &str); 3] = [("list", LIST), ("login", LOGIN), ("settings", SETTINGS)];

fn by_words(app: &App, question: &Question, target: Target) -> Ranking {
    app.rank(question, target, Method::Lexical, &Vectors::default()).expect("it never fails")
}

fn ids<'a>(app: &'a App, ranking: &Ranking) -> Vec<&'a str> {
    ranking.order().into_iter().map(|idx| &*app.screens()[idx].id).collect()
}

/// A sentence model that knows one topic, and an image model that likes one screenshot.
fn vectors(app: &App, question: &Question, topic: &[&str], liked: &str) -> Vectors {
    let (needs, mut vectors) = (app.needs(question, Target::Screens, Method::Fusion.models()), Vectors::default());
    let vector = |is_like: bool| if is_like { vec![2.0, 0.0] } else { vec![0.0, 1.0] };
    for text in needs.texts {
        let is_like = topic.iter().any(|word| text.contains(word));
        vectors.add_text(text, vector(is_like));
    }
    needs.captions.into_iter().for_each(|text| vectors.add_caption(text, vector(true)));
    for picture in needs.pictures {
        let is_like = picture.screenshot == png(500, 1000, liked);
        vectors.add_picture(picture, vector(is_like));
    }
    vectors
}

#[test]
fn a_screen_is_explained_by_its_words_and_its_best_component() {
    let app = app(&SCREENS, &[]);
    let ranking = by_words(&app, &Question::new("Adding does nothing"), Target::Screens);
    assert_eq!(ids(&app, &ranking), ["list", "login", "settings"]);
    let [best, rest @ ..] = &ranking.entries[..] else { panic!() };
    assert_eq!((&*best.words[0].word, best.best_component, best.rank), ("add", Some(1), Rank::after(0, 1)));
    assert!(rest.iter().all(|it| !it.is_matched && it.rank == Rank::after(1, 2) && it.best_component.is_none()));
}

#[test]
fn a_switch_is_known_by_its_row_and_filler_comes_last() {
    let ranking = by_words(&app(&SCREENS, &[]), &Question::new("The sync switch is stuck"), Target::Components(2));
    assert_eq!(ranking.order(), [4, 3, 2, 1, 0]);
}

#[test]
fn merged_screens_are_all_listed_and_each_is_found_by_its_own_text() {
    let (draft, trash) = (LIST.replace("Notes", "Drafts"), LIST.replace("Notes", "Trash"));
    let app = app(&[("a", LIST), ("b", LOGIN), ("c", &draft), ("d", &trash)], &[]);
    let ranking = by_words(&app, &Question::new("trash"), Target::Screens);
    assert_eq!((ids(&app, &ranking), ranking.entries.len()), (vec!["d", "a", "c", "b"], 2));
}

#[test]
fn sentences_are_joined_or_averaged_or_the_first_is_taken() {
    let app = app(&SCREENS, &[]);
    let sentences = ["Notes vanish.", " ", "After the dark theme."].map(String::from).to_vec();
    let rank = |combine| by_words(&app, &Question { sentences: sentences.clone(), combine }, Target::Screens);
    let n_matched = |combine| rank(combine).entries.iter().filter(|entry| entry.is_matched).count();
    assert_eq!(Combine::ALL.map(n_matched), [2, 1, 2]);
    let of_list = |combine| rank(combine).entries.iter().find(|entry| entry.item == 0).unwrap().score;
    assert_eq!(of_list(Combine::Average), of_list(Combine::First) / 2.0);
}

#[test]
fn each_model_ranks_alone_and_the_fusion_says_where_each_put_a_screen() {
    let (app, question) = (app(&SCREENS, &["list", "login", "settings"]), Question::new("I cannot log on to my notes"));
    let vectors = vectors(&app, &question, &["log on", "Sign in"], "login");
    let rank = |method| app.rank(&question, Target::Screens, method, &vectors).unwrap();
    assert_eq!(Method::ALL.map(|method| ids(&app, &rank(method))[0]), ["list", "login", "login", "login"]);
    let (best, first) = (&rank(Method::Fusion).entries[0], Some(Rank::after(0, 1)));
    assert_eq!(best.ranks, [(Method::Lexical, None), (Method::Sentence, first), (Method::Image, first)]);
    assert_eq!(best.best_component, Some(1));
}

#[test]
fn the_fusion_holds_back_captions_and_for_a_crash_all_but_controls() {
    let best = |id: &str, text: &str| {
        let body =
            format!("<TextView text='Trash'/><TextView text='Trash is full' resource-id='{id}'/><Button text='Undo'/>");
        let (app, question) = (app(&[("a", &body)], &[]), Question::new(text));
        let vectors = vectors(&app, &question, &["rash"], "");
        let ranking = app.rank(&question, Target::Components(0), Method::Fusion, &vectors).unwrap();
        let handicap = |item| ranking.entries.iter().any(|entry| entry.item == item && entry.handicap.is_some());
        (ranking.entries[0].item, [0, 1, 2].map(handicap))
    };
    assert_eq!(best("state", "The trash is wrong"), (1, [true, false, false]));
    assert_eq!(best("", "The trash is wrong"), (0, [false; 3]));
    assert_eq!(best("state", "The trash crashes").1, [true, true, false]);
}

#[test]
fn without_vectors_a_model_fails_and_the_fusion_is_lexical() {
    let (app, question) = (app(&SCREENS, &[]), Question::new("dark"));
    let rank = |method| app.rank(&question, Target::Screens, method, &Vectors::default());
    assert_eq!(rank(Method::Sentence).unwrap_err().cause, "The sentence model has not run.");
    assert_eq!(rank(Method::Image).unwrap_err().cause, "No screen has a screenshot.");
    assert_eq!(rank(Method::Fusion).unwrap().entries, rank(Method::Lexical).unwrap().entries);
}

#[test]
fn a_second_question_needs_only_itself_encoded() {
    let app = app(&SCREENS, &["list"]);
    let vectors = vectors(&app, &Question::new("first"), &[], "");
    let needs = vectors.missing(app.needs(&Question::new("second"), Target::Screens, Method::Fusion.models()));
    assert_eq!((needs.texts, needs.captions, needs.pictures), (vec!["second".into()], vec!["second".into()], vec![]));
}

#[test]
fn screenshots_alone_are_ranked_and_a_missing_one_is_no_handicap() {
    let question = Question::new("blurred");
    let order = |app: &App| {
        let ranking = app.rank(&question, Target::Screens, Method::Fusion, &vectors(app, &question, &[], "login"));
        ids(app, &ranking.unwrap()).join(" ")
    };
    assert_eq!(order(&app(&[], &["list", "login"])), "login list");
    assert_eq!(order(&app(&SCREENS, &["list", "login"])), "login settings list");
}

#[test]
fn a_crop_follows_a_scaled_screenshot_even_for_a_dialog() {
    let dialog = "<hierarchy rotation='0'><Box bounds='[100,100][400,300]'><Button bounds='[200,200][300,300]'/></Box></hierarchy>";
    let crops = |dumps: Vec<Arc<Hierarchy>>| {
        let screenshots = (0..dumps.len()).map(|idx| (format!("{idx}.png"), png(500, 1000, ""))).collect();
        let dumps = dumps.into_iter().enumerate().map(|(idx, dump)| (format!("{idx}.xml"), dump)).collect();
        let (app, _) = App::new(dumps, screenshots).unwrap();
        let crops = app.screens().iter().flat_map(|screen| [screen.crop(0), screen.crop(1)]).flatten();
        crops.map(|Bounds { left, top, right, bottom }| [left, top, right, bottom]).collect::<Vec<_>>()
    };
    let dialog = Arc::new(Hierarchy::read(dialog.as_bytes()).unwrap());
    assert_eq!(crops(vec![dialog.clone()]), [[200, 200, 300, 300]]);
    assert_eq!(crops(vec![dialog, dump(LIST)]), [[100, 100, 150, 150], [400, 850, 500, 950]]);
}

#[test]
fn halves_that_do_not_pair_get_a_note_and_too_many_screens_are_refused() {
    let (app, notes) = App::new(vec![("a.xml".into(), dump(LIST))], vec![("b.png".into(), png(9, 9, ""))]).unwrap();
    assert_eq!((app.screens().len(), &*notes[0].cause), (2, "No dump has the name of 1 screenshot: b.png."));
    let refusal = App::new(vec![("a.xml".into(), dump(LIST)); 2001], Vec::new()).unwrap_err();
    assert_eq!(refusal.cause, "There are 2,001 screens, and the limit is 2,000.");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn every_screen_is_listed_once_in_falling_order_whatever_the_order_of_files(
        bodies in prop::collection::vec("(<(View|Button) text='(red|green|blue)?'/>){1,3}", 1..7),
        n_pictured in 0..7usize,
        text in "(red |green |grey ){1,3}",
    ) {
        let names = ["a", "b", "c", "d", "e", "f", "g"];
        let mut dumps: Vec<_> = names.into_iter().zip(bodies.iter().map(String::as_str)).collect();
        let question = Question::new(&text);
        let rank = |app: &App, method| app.rank(&question, Target::Screens, method, &vectors(app, &question, &["red"], "b"));
        let forwards = app(&dumps, &names[..n_pictured]);
        dumps.reverse();
        for method in [Method::Lexical, Method::Fusion] {
            let ranking = rank(&forwards, method).unwrap();
            let mut order = ranking.order();
            order.sort_unstable();
            prop_assert!(order.into_iter().eq(0..bodies.len().max(n_pictured)));
            prop_assert!(ranking.entries.is_sorted_by(|a, b| (a.is_matched, a.score) >= (b.is_matched, b.score)));
            prop_assert_eq!(rank(&app(&dumps, &names[..n_pictured]), method).unwrap(), ranking);
        }
    }
}
