//! Carries what the case's worker wants encoded to the encoder, and the vectors back, until nothing is missing.

use faultlens_protocol::screens::{Chore, ScreensQuestion};
use faultlens_protocol::wire::Carried;
use faultlens_protocol::{Command, ModelRanking, Question};
use futures::channel::oneshot;
use leptos::prelude::*;
use leptos::task::spawn_local_scoped_with_cancellation;

use super::state::Viewer;
use crate::encoder::Encoder;

/// Gives whether that is under way.
pub fn run_models(viewer: Viewer) -> RwSignal<bool> {
    let (is_working, is_due) = (RwSignal::new(false), StoredValue::new(false));
    let (encoder, owner) = (Encoder::get(), Owner::current().expect("a view has an owner").downgrade());
    Effect::new(move |_| {
        _ = (viewer.query.read(), viewer.wanted.read(), viewer.workbench.summary.read());
        is_due.set_value(true);
        // The task must outlive this run of the effect, and end with the view.
        if let Some(owner) = owner.upgrade().filter(|_| !is_working.get_untracked()) {
            is_working.set(true);
            let work = async move {
                while is_due.try_update_value(std::mem::take) == Some(true) {
                    while do_chore(viewer, encoder).await.is_some() {}
                }
                is_working.try_set(false);
            };
            owner.with(|| spawn_local_scoped_with_cancellation(work));
        }
    });
    is_working
}

/// `None` once there is nothing more to do, or the encoder or the worker has stopped.
async fn do_chore(viewer: Viewer, encoder: Encoder) -> Option<()> {
    let query = viewer.query.get_untracked();
    let question = ScreensQuestion::Chore(query.clone(), viewer.wanted.get_untracked());
    let (reply, answer) = oneshot::channel::<Option<(Chore, Carried)>>();
    viewer.workbench.ask(Question::Screens(question), |chore| _ = reply.send(chore));
    match answer.await.ok()?? {
        (Chore::Encode(batch_id, request), Carried(images)) => {
            let vectors = encoder.embed(request, images).await?;
            viewer.workbench.tell(&Command::Vectors(batch_id), &vectors);
            *viewer.n_batches.write() += 1;
            Some(())
        }
        (Chore::Done(ranking), _) => {
            // A link or a bundle brings a model's order to those who lack the model. It stays until they choose.
            let is_settled = ranking.is_some() || query.method.is_some() || viewer.n_batches.get_untracked() > 0;
            (is_settled && query == viewer.query.get_untracked()).then(|| tell_locate(viewer, ranking));
            None
        }
    }
}

fn tell_locate(Viewer { workbench, .. }: Viewer, ranking: Option<ModelRanking>) {
    let by_model = Vec::from_iter(ranking);
    if workbench.options.read_untracked().screens.by_model != by_model {
        workbench.configure(|options| options.screens.by_model = by_model);
    }
}
