//! What outlives a case: which view is on, the lists of Compare, and the lesson's controls. The address sets them.

use faultlens_core::wording::megabytes;
use faultlens_core::{Evidence, limits};
use faultlens_protocol::fusion::{Job, ListText};
use faultlens_protocol::link::{BUNDLE_FRAGMENT, FRAGMENT, Lesson, Link, Refusal};
use faultlens_protocol::study::Reading;
use faultlens_protocol::{Question, Suspects, SuspectsQuestion, Window};
use leptos::ev;
use leptos::prelude::*;

use crate::components::on_window;
use crate::gather::{self, Gathered};
use crate::linked::Arrival;
use crate::state::Workbench;

/// How much of each of a bug's rankings is compared: the length that SBIR fuses.
const N_COMPARED: u32 = 100;

const SAMPLE: [(&str, &str); 3] = [
    (
        "Critics",
        "Harbour Lights\nThe Long Field\nNight Ferry\nSalt\nPaper Moons\nA Small Country\nThe Ninth Floor\nWinter Orchard",
    ),
    (
        "Audience",
        "item,votes\nNight Ferry,412\nPaper Moons,388\nRed Kite,301\nHarbour Lights,301\nThe Ninth Floor,240\nSalt,198\nLast Tram,150",
    ),
    ("Jury", "The Long Field\nSalt\nHarbour Lights\nWinter Orchard\nNight Ferry\nRed Kite"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Locate,
    Trace,
    Screens,
    Compare,
    Evaluate,
    Learn,
    /// The offer to load [`Shell::bundle`].
    Bundle,
    BadLink(Refusal),
}

impl View {
    /// Whether it shows the open case, so that what is dropped on it joins the case.
    pub fn is_of_case(self) -> bool {
        matches!(self, Self::Locate | Self::Trace | Self::Screens)
    }
}

#[derive(Clone, Copy)]
pub struct Shell {
    pub view: RwSignal<View>,
    /// The lists and settings of Compare. The lesson's last step can run on them too.
    pub job: RwSignal<Job>,
    /// Until the user has lists of their own, the lists are the open bug's rankings, or else a sample.
    pub has_own_lists: RwSignal<bool>,
    /// The lists of their own that a link or the open bug took the place of.
    pub set_aside: RwSignal<Option<Job>>,
    pub lesson: RwSignal<Lesson>,
    /// Whether the lesson's last step runs on [`Self::job`]'s lists.
    pub teaches_with_lists: RwSignal<bool>,
    /// The fragment that opens a served case, which the way back to Locate keeps.
    served: StoredValue<Option<String>>,
    /// What a link asks Evaluate to show, until it has.
    pub evaluation: RwSignal<Option<(Reading, Option<String>)>>,
    /// The address of a bundle, as a link has it.
    pub bundle: RwSignal<String>,
    /// The text of the result link that Locate shows in place of a case.
    pub received: StoredValue<Option<String>>,
    arrival: StoredValue<Option<Arrival>, LocalStorage>,
    /// Tells that Locate must start anew, as a link has come or gone.
    pub turnover: Trigger,
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

fn replace_address(fragment: &str) {
    _ = window().history().map(|it| it.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(fragment)));
}

impl Shell {
    pub fn provide() {
        let shell = Self {
            view: RwSignal::new(View::Locate),
            job: RwSignal::default(),
            has_own_lists: RwSignal::default(),
            set_aside: RwSignal::default(),
            lesson: RwSignal::default(),
            teaches_with_lists: RwSignal::default(),
            served: StoredValue::new(Some(fragment()).filter(|fragment| fragment.starts_with("#open="))),
            evaluation: RwSignal::default(),
            bundle: RwSignal::default(),
            received: StoredValue::default(),
            arrival: StoredValue::new_local(None),
            turnover: Trigger::new(),
        };
        provide_context(shell);
        shell.follow_address();
        on_window(ev::hashchange, move |_| shell.follow_address());
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn address_of(self, view: View) -> String {
        match view {
            View::Trace => "#trace".to_owned(),
            View::Screens => "#screens".to_owned(),
            View::Compare => "#compare".to_owned(),
            View::Evaluate => "#evaluate".to_owned(),
            View::Learn => "#learn".to_owned(),
            _ => {
                let received = self.received.get_value().map(|text| format!("{FRAGMENT}{text}"));
                received.or(self.served.get_value()).unwrap_or_else(|| "#".to_owned())
            }
        }
    }

    /// Turns from Locate to a view that has more to say of the case, unless a link has said what to show.
    pub fn offer(self, view: View) {
        if self.view.get_untracked() == View::Locate && !fragment().starts_with(FRAGMENT) {
            _ = window().location().set_hash(&self.address_of(view));
        }
    }

    fn follow_address(self) {
        let fragment = fragment();
        let view = match (&*fragment, fragment.strip_prefix(FRAGMENT)) {
            ("#trace", _) => View::Trace,
            ("#screens", _) => View::Screens,
            ("#compare", _) => View::Compare,
            ("#evaluate", _) => View::Evaluate,
            ("#learn", _) => View::Learn,
            (_, Some(text)) => match Link::decode(text) {
                Ok(Some(link)) => self.open(link),
                Ok(None) => self.receive(Some(text.to_owned())),
                Err(refusal) => View::BadLink(refusal),
            },
            _ if fragment.starts_with(BUNDLE_FRAGMENT) => {
                self.bundle.set(fragment[BUNDLE_FRAGMENT.len()..].to_owned());
                View::Bundle
            }
            _ => self.receive(None),
        };
        self.view.set(view);
    }

    fn receive(self, text: Option<String>) -> View {
        if *self.received.read_value() != text {
            self.received.set_value(text);
            self.turnover.notify();
        }
        View::Locate
    }

    /// For a result link that only the worker finds wrong.
    pub fn refuse(self, refusal: Refusal) {
        self.receive(None);
        self.view.set(View::BadLink(refusal));
    }

    /// Opens a new case. The link leaves the address, or a reload would open it again in place of the user's work.
    pub fn arrive(self, arrival: Arrival) {
        replace_address("#");
        self.received.set_value(None);
        self.served.set_value(None);
        self.arrival.set_value(Some(arrival));
        self.turnover.notify();
        self.view.set(View::Locate);
    }

    pub fn take_arrival(self) -> Option<Arrival> {
        self.arrival.write_value().take()
    }

    /// Follows a link that was pasted, whichever site it names, and returns whether the text was one.
    pub fn follow_pasted(text: &str) -> bool {
        let link = text.trim().split_once('#').filter(|(site, _)| site.starts_with("http") && !site.contains(' '));
        let fragment = link.map(|it| format!("#{}", it.1)).filter(|it| it.starts_with(FRAGMENT));
        fragment.is_some_and(|fragment| window().location().set_hash(&fragment).is_ok())
    }

    fn open(self, link: Link) -> View {
        let (view, job) = match link {
            Link::Compare(job) => (View::Compare, Some(job)),
            Link::Learn(lesson, job) => {
                self.lesson.set(lesson);
                self.teaches_with_lists.set(job.is_some());
                (View::Learn, job)
            }
            Link::Evaluate(reading, results) => {
                self.evaluation.set(Some((reading, results)));
                (View::Evaluate, None)
            }
            Link::Example(example) => {
                let view = if example.shows_screens { View::Screens } else { View::Locate };
                self.arrive(Arrival::Example(example));
                replace_address(&self.address_of(view));
                (view, None)
            }
        };
        // Back can lead to one link twice, and the second time must not displace the lists that the first set aside.
        if job.as_ref().is_some_and(|job| !self.has_own_lists.get_untracked() || *self.job.read_untracked() != *job) {
            self.swap_lists(job);
        }
        view
    }

    /// Turns to another job or, with `None`, to the open bug. The user's own lists are set aside, not lost.
    pub fn swap_lists(self, job: Option<Job>) {
        self.set_aside.set(self.has_own_lists.get_untracked().then(|| self.job.get_untracked()));
        self.has_own_lists.set(job.is_some());
        if let Some(job) = job {
            self.job.set(job);
        }
    }

    fn set_lists(self, texts: Vec<ListText>) {
        // The same lists again keep their weights.
        if !self.job.with_untracked(|job| job.texts.iter().map(|it| &it.text).eq(texts.iter().map(|it| &it.text))) {
            self.job.update(|job| job.texts = texts);
        }
    }

    /// The first lists that the user brings take the place of those that were only on show.
    pub fn add_lists(self, texts: Vec<ListText>) {
        if self.view.get_untracked() == View::Learn {
            self.teaches_with_lists.set(true);
            document().get_element_by_id("step-6").inspect(|step| step.scroll_into_view());
        }
        if self.has_own_lists.get_untracked() {
            self.job.update(|job| job.texts.extend(texts));
        } else {
            self.has_own_lists.set(true);
            self.set_lists(texts);
        }
    }

    pub fn add_files(self, files: impl Future<Output = Gathered> + 'static, workbench: Workbench) {
        let read = async move {
            let mut files = files.await?;
            files.retain(|(name, _)| !name.file_name().starts_with('.'));
            files.sort_by(|a, b| a.0.cmp(&b.0));
            let mut texts = Vec::new();
            for (name, blob) in files {
                if blob.size() as u64 > limits::LIST_BYTES {
                    return Err(format!("{name} is larger than the limit of {}.", megabytes(limits::LIST_BYTES)));
                }
                texts.push(ListText::new(name.file_name(), gather::text_of(&name, &blob).await?));
            }
            Ok(texts)
        };
        leptos::task::spawn_local(async move {
            workbench.failure.try_set(read.await.map(|texts| self.add_lists(texts)).err());
        });
    }

    /// Keeps the lists those of the open bug, for as long as the user has none of their own.
    pub fn follow_case(self, workbench: Workbench) {
        Effect::new(move |_| {
            if self.has_own_lists.get() || self.view.get().is_of_case() || self.view.get() == View::Evaluate {
                return;
            }
            let methods: Vec<_> = workbench.read(|summary| {
                // A result link has only scattered rows of each ranking.
                let whole = summary.ready_methods().filter(|_| summary.shared.is_none());
                whole.filter(|it| it.is_headline && it.evidence != Evidence::Fused).cloned().collect()
            });
            if methods.is_empty() {
                return self.set_lists(SAMPLE.map(|(name, text)| ListText::new(name, text)).into());
            }
            let (n_methods, texts) = (methods.len(), StoredValue::new(Vec::new()));
            for method in methods {
                let question = SuspectsQuestion {
                    method: method.id,
                    window: Window { offset: 0, length: N_COMPARED },
                    ..Default::default()
                };
                workbench.ask(Question::Suspects(question), move |suspects| {
                    texts.try_update_value(|texts| texts.push(as_list(method.label, suspects.unwrap_or_default())));
                    if let Some(texts) = texts.try_get_value().filter(|texts| texts.len() == n_methods) {
                        self.set_lists(texts);
                    }
                });
            }
        });
    }
}

fn as_list(name: String, suspects: Suspects) -> ListText {
    let has_positive = suspects.rows.iter().any(|row| row.score > 0.0);
    let rows = suspects.rows.iter().filter(|row| row.score > 0.0 || !has_positive);
    let rows = rows.map(|row| format!("{}:{}\t{}\n", row.place.path, row.place.line, row.score));
    ListText::new(name, "item\tscore\n".to_owned() + &rows.collect::<String>())
}
