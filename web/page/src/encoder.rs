//! The pretrained models of this browser, and their workers. They outlive any view, so a download goes on meanwhile.

use std::cell::RefCell;
use std::collections::VecDeque;

use faultlens_core::Progress;
use faultlens_core::models::{HUB, Model};
use faultlens_protocol::encoding::{Reply, Request, Task, model_cache};
use faultlens_protocol::wire::{self, Channel};
use futures::channel::oneshot;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsValue;

use crate::store::{drop_cache, is_cached};

/// What the picker shows of one model.
#[derive(Clone, Default, PartialEq)]
pub struct Standing {
    /// Whether this browser has the model's files.
    pub is_here: bool,
    /// Switched off by the user, a cancel or a failure.
    pub is_off: bool,
    pub n_tasks: usize,
    pub warning: Option<String>,
    pub error: Option<String>,
}

/// A model's own worker, so that one model's download holds up no other, and its memory can be given back.
#[derive(Default)]
struct Lane {
    standing: ArcRwSignal<Standing>,
    progress: ArcRwSignal<Option<Progress>>,
    channel: RefCell<Option<Channel>>,
    /// Whoever waits for each task that is under way, oldest first.
    waiting: RefCell<VecDeque<oneshot::Sender<JsValue>>>,
}

thread_local! {
    static LANES: &'static [Lane; 2] = {
        Model::ALL.into_iter().for_each(look_for);
        Box::leak(Box::default())
    };
}

fn lane(model: Model) -> &'static Lane {
    LANES.with(|lanes| &lanes[model as usize])
}

/// Finds out whether a model is in its cache.
fn look_for(model: Model) {
    spawn_local(async move {
        let is_here = is_cached(&model_cache(model), &model.address(HUB, model.files()[1])).await;
        lane(model).standing.update(|it| it.is_here = is_here);
    });
}

/// Ends the worker with all its tasks, and leaves the model switched off.
fn stop(model: Model, error: Option<String>) {
    let lane = lane(model);
    let channel = lane.channel.take();
    // This may be running in the channel's own listener.
    spawn_local(async move { drop(channel) });
    lane.waiting.take();
    lane.progress.set(None);
    lane.standing.update(|it| *it = Standing { is_here: it.is_here, is_off: true, error, ..Standing::default() });
    look_for(model);
}

fn hear(model: Model, message: Result<(Reply, JsValue), String>) {
    let lane = lane(model);
    match message {
        Ok((Reply::Progress(progress), _)) => lane.progress.set(Some(progress)),
        Ok((Reply::Warning(warning), _)) => lane.standing.update(|it| it.warning = Some(warning)),
        Ok((Reply::Done(None), load)) => {
            _ = lane.waiting.borrow_mut().pop_front().map(|waiter| waiter.send(load));
            lane.progress.set(None);
            lane.standing.update(|it| it.n_tasks = lane.waiting.borrow().len());
        }
        Ok((Reply::Done(error), _)) => stop(model, error),
        Err(cause) => stop(model, Some(format!("{} has stopped. {cause}", model.name()))),
    }
}

fn start(model: Model, task: &Task, load: &JsValue) -> oneshot::Receiver<JsValue> {
    let (lane, (waiter, answer)) = (lane(model), oneshot::channel());
    let open = || Channel::start(wire::ENCODER_WORKER, move |message| hear(model, message));
    lane.channel.borrow_mut().get_or_insert_with(open).send(task, load);
    lane.waiting.borrow_mut().push_back(waiter);
    lane.standing.update(|it| (it.n_tasks, it.error) = (it.n_tasks + 1, None));
    answer
}

/// The way to the models. No worker starts before a model is asked for.
#[derive(Clone, Copy)]
pub struct Encoder;

impl Encoder {
    pub fn get() -> Self {
        Self
    }

    pub fn standing(self, model: Model) -> Standing {
        lane(model).standing.get()
    }

    pub fn progress(self, model: Model) -> RwSignal<Option<Progress>> {
        lane(model).progress.clone().into()
    }

    /// Whether a model is here and switched on.
    pub fn has(self, model: Model) -> bool {
        lane(model).standing.with(|it| it.is_here && !it.is_off)
    }

    /// An array with a `Float32Array` for each item. After a failure or a cancel there is none, and the model is off.
    pub async fn embed(self, request: Request, images: JsValue) -> Option<JsValue> {
        let model = Some(request.model).filter(|&model| untrack(|| self.has(model)))?;
        start(model, &Task::Embed(request), &images).await.ok()
    }

    /// Brings a model into this browser: from the files of a folder, or else from the hub.
    pub fn fetch(self, model: Model, files: Option<JsValue>) {
        let task = if files.is_some() { Task::Import(model) } else { Task::Download(model) };
        let done = start(model, &task, &files.unwrap_or_default());
        lane(model).progress.set(Some(Progress::open("Starting", "")));
        spawn_local(async move {
            if done.await.is_ok() {
                lane(model).standing.update(|it| (it.is_here, it.is_off) = (true, false));
            }
        });
    }

    pub fn switch_on(self, model: Model) {
        lane(model).standing.update(|it| (it.is_off, it.error) = (false, None));
    }

    pub fn switch_off(self, model: Model) {
        stop(model, None);
    }

    pub fn remove(self, model: Model) {
        drop_cache(&model_cache(model));
        stop(model, None);
    }
}
