//! The calls and webhook events by which money moves.

use super::{File, SignalKind, Signals, libraries};
use crate::base::text::listed;
use crate::code::app::{Charge, names};
use crate::code::syntax::Tok;

/// Resources of a provider's API, folded. Creating one is the charge.
const RESOURCES: [(&str, Charge); 3] = [
    (
        "paymentintent paymentintents charge charges paymentlinks",
        Charge::OneOff,
    ),
    (
        "subscription subscriptions subscriptionschedules",
        Charge::Subscription,
    ),
    ("transfer transfers payout payouts", Charge::SplitPayout),
];
/// Names that show a kind of charge by themselves, folded.
const NAMES: [(&str, Charge); 3] = [
    (
        "checkoutsessionmodepayment orderscreaterequest orderscapturerequest",
        Charge::OneOff,
    ),
    (
        "newsubscription checkoutsessionmodesubscription billingportal",
        Charge::Subscription,
    ),
    (
        "applicationfeeamount applicationfeepercent transferdata",
        Charge::SplitPayout,
    ),
];
/// Beginnings of the names of webhook events.
const EVENTS: [(&str, Charge); 7] = [
    ("customer.subscription.", Charge::Subscription),
    ("subscription.created", Charge::Subscription),
    ("subscription.activ", Charge::Subscription),
    ("subscription.updated", Charge::Subscription),
    ("subscription_created", Charge::Subscription),
    ("BILLING.SUBSCRIPTION.", Charge::Subscription),
    ("PAYMENT.CAPTURE.", Charge::OneOff),
];

pub(super) fn read(file: &File, signals: &mut Signals) {
    let Some(provider) = libraries::named_provider(file) else {
        return;
    };
    for tok in file.source.all().tokens() {
        if let Some(charge) = charge_at(tok, provider) {
            signals.add(SignalKind::Charge(charge), provider, tok.line());
        }
    }
}

fn charge_at(tok: Tok, provider: &str) -> Option<Charge> {
    let find = |table: &[(&str, Charge)], name: &str| {
        let folded = names::fold(name);
        table
            .iter()
            .find(|(names, _)| listed(names, &folded))
            .map(|(_, charge)| *charge)
    };
    let name = tok.name()?;
    if name == "mode" && tok.next().is_any(&[":", "=", "=>"]) {
        return match tok.ahead(2).string()? {
            "subscription" => Some(Charge::Subscription),
            "payment" => Some(Charge::OneOff),
            _ => None,
        };
    }
    if let Some(call) = tok
        .call()
        .filter(|_| tok.is_any(&["create", "Create", "New", "create_async"]))
    {
        // The application's own `Subscription.create` only stores a row.
        let receiver = call.receiver();
        let is_provider = names::fold(receiver.text()).contains(provider)
            || receiver
                .first()
                .is_any(&["gateway", "paymentintent", "PaymentIntent"])
            || tok.is("New");
        return find(&RESOURCES, receiver.last().text()).filter(|_| is_provider);
    }
    let event = EVENTS
        .iter()
        .find(|(start, _)| tok.string().is_some() && name.starts_with(start));
    event.map(|(_, charge)| *charge).or_else(|| {
        find(
            &NAMES,
            Some(name).filter(|name| (12..40).contains(&name.len()))?,
        )
    })
}
