//! The page's end of the conversation with one worker.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use faultlens_protocol::{Command, Event, Question, wire};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

type Reply = Box<dyn FnOnce(JsValue)>;

/// A worker, which ends when this is dropped.
pub struct Link {
    worker: Worker,
    /// Messages that wait for the worker to be ready; `None` once it is.
    outbox: Rc<RefCell<Option<Vec<JsValue>>>>,
    replies: Rc<RefCell<VecDeque<Reply>>>,
    _listeners: [Closure<dyn Fn(MessageEvent)>; 2],
}

impl Link {
    pub fn start(on_event: impl Fn(Event) + Copy + 'static) -> Self {
        let worker = Worker::new("./faultlens-worker_loader.js").expect("the address is well formed");
        let outbox = Rc::new(RefCell::new(Some(Vec::new())));
        let replies: Rc<RefCell<VecDeque<Reply>>> = Rc::default();
        let on_message = Closure::new({
            let (worker, outbox, replies) = (worker.clone(), outbox.clone(), replies.clone());
            move |message: MessageEvent| match wire::unpack(&message.data()) {
                Ok((Event::Ready, _)) => outbox.take().iter().flatten().for_each(|message| post(&worker, message)),
                Ok((Event::Answer, answer)) => {
                    let reply = replies.borrow_mut().pop_front();
                    reply.into_iter().for_each(|reply| reply(answer.clone()));
                }
                Ok((event, _)) => on_event(event),
                Err(_) => on_event(Event::Crashed("The page and its worker are of different versions.".to_owned())),
            }
        });
        let on_error =
            Closure::new(move |_| on_event(Event::Crashed("It could not be loaded, or ran out of memory.".to_owned())));
        worker.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        worker.set_onerror(Some(on_error.as_ref().unchecked_ref()));
        Self { worker, outbox, replies, _listeners: [on_message, on_error] }
    }

    pub fn send(&self, command: &Command, load: &JsValue) {
        let message = wire::pack(command, load);
        match &mut *self.outbox.borrow_mut() {
            Some(outbox) => outbox.push(message),
            None => post(&self.worker, &message),
        }
    }

    /// Calls `reply` with the answer, or with `None` if the case has none.
    pub fn ask<T: DeserializeOwned>(&self, question: Question, reply: impl FnOnce(Option<T>) + 'static) {
        self.replies
            .borrow_mut()
            .push_back(Box::new(|answer| reply(wire::decode(answer).expect("the answer fits its question"))));
        self.send(&Command::Ask(question), &JsValue::UNDEFINED);
    }
}

fn post(worker: &Worker, message: &JsValue) {
    worker.post_message(message).expect("plain data and blobs can be posted");
}

impl Drop for Link {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
