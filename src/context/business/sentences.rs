//! What single sentences say of the product: its stage, its rivals, what it will not do, its price
//! and its limits.

use crate::base::names::fold;
use crate::base::phrases::{Phrases, phrases};
use crate::base::text::listed;
use crate::context::prose::list_of;

/// "Kiln", "this project": the product as the subject of a sentence.
pub struct Subject<'n>(pub Option<&'n str>);

impl Subject<'_> {
    /// What the sentence says of the product, if that is what it opens with.
    fn predicate<'s>(&self, sentence: &'s str) -> Option<&'s str> {
        let generic = phrases!(
            "this_project this_repository this_repo this_software this_library this_app this_application this_tool the_project"
        );
        let by_name = || {
            let name = self.0?;
            let (start, rest) = sentence.split_at_checked(name.len())?;
            (start.eq_ignore_ascii_case(name) && rest.starts_with(' ')).then_some(rest)
        };
        let first = generic
            .find(sentence)
            .next()
            .filter(|(at, _)| at.start == 0);
        first.map(|(at, _)| &sentence[at.end..]).or_else(by_name)
    }

    /// "Kiln should be considered beta software", "While it's not yet production-ready, …".
    pub fn is_early(&self, sentence: &str) -> bool {
        let early = phrases!(
            "not_yet_production_ready not_production_ready not_ready_for_production not_yet_ready_for_production considered_beta \
             considered_alpha beta_software alpha_software in_beta in_alpha in_early_development in_an_early_stage in_its_early_stages"
        );
        let unready = phrases!("it's_not_yet_production_ready it_is_not_yet_production_ready");
        let says_so = |said: &str| {
            early.occur_in(said)
                && !phrases!("no_longer was feature* support* which that").occur_in(said)
        };
        self.predicate(sentence).is_some_and(says_so) || unready.occur_in(sentence)
    }

    /// "Kiln does not fire clay", "Kiln is not designed as a shop". Not "Kiln does not need Java".
    pub fn refuses(&self, sentence: &str) -> bool {
        let refusals = phrases!(
            "does_not doesn't will_not won't is_not_a is_not_an isn't_a isn't_an is_not_designed is_not_built is_not_for"
        );
        let asides = phrases!(
            "yet currently require* need* work run start if when unless until by_default you your"
        );
        let said = self.predicate(sentence);
        said.is_some_and(|said| refusals.start(said) && !asides.occur_in(said))
    }

    /// "a hosted version", "Kiln Cloud".
    pub fn is_hosted(&self, sentence: &str) -> bool {
        let offers =
            phrases!("hosted_version hosted_service cloud_version managed_version paid_version");
        let cloud = self.0.map(|name| format!("{name} Cloud"));
        (offers.occur_in(sentence) || cloud.is_some_and(|cloud| sentence.contains(&cloud)))
            && !phrases!("no not self_hosted_version self_hosted_service").occur_in(sentence)
    }

    /// "A paid plan on Cloudbarn", "Cloudbarn's $7 plan": what is sold is somebody else's.
    pub fn names_another_seller(&self, sentence: &str) -> bool {
        let words: Vec<_> = sentence.split(' ').collect();
        words.windows(2).any(|pair| {
            let owner = ["'s", "’s"]
                .iter()
                .find_map(|end| pair[1].strip_suffix(end));
            let name = owner.unwrap_or(pair[1]);
            (owner.is_some() || listed("for on from at with to", pair[0]))
                && name.starts_with(char::is_uppercase)
                && self.0.is_none_or(|ours| !fold(ours).contains(&fold(name)))
        })
    }

    /// The names in "Kiln vs Clayworks".
    pub fn compared(&self, heading: &str) -> Option<String> {
        let (one, other) = heading
            .split_once(" vs ")
            .or_else(|| heading.split_once(" vs. "))?;
        let is_ours = fold(one) == fold(self.0?);
        (is_ours && other.starts_with(char::is_uppercase)).then(|| other.to_owned())
    }
}

/// "There are no ads and no tracking": what an opening forswears.
pub fn forswears(sentence: &str) -> bool {
    phrases!(
        "no_ads no_advertis* no_tracking no_telemetry no_premium no_paywall* no_vendor_lock_in"
    )
    .occur_in(sentence)
}

/// "$9 a month", "€90/year".
pub fn has_recurring_price(sentence: &str) -> bool {
    let has_amount = sentence.match_indices(['$', '€', '£']).any(|(at, sign)| {
        let is_digit = |c: char| c.is_ascii_digit();
        sentence[at + sign.len()..].starts_with(is_digit) || sentence[..at].ends_with(is_digit)
    });
    has_amount && phrases!("mo month monthly year yearly yr annual* seat").occur_in(sentence)
}

/// A standard that the product keeps, or a time within which it answers.
pub fn is_limit(sentence: &str) -> bool {
    static STANDARDS: Phrases = Phrases::new(
        "gdpr hipaa soc_2 soc2 pci iso_27001 wcag ferpa coppa ccpa eidas fedramp 21_cfr",
    );
    let keeps = phrases!("complian* complies comply certified must conform*");
    let has_time = || {
        let words: Vec<_> = sentence.split([' ', '<', ',', '.']).collect();
        let is_number = |word: &str| word.parse::<u32>().is_ok();
        let is_unit = |word: &str| listed("ms s milliseconds seconds second", word);
        words
            .iter()
            .any(|word| word.strip_suffix("ms").is_some_and(is_number))
            || words
                .windows(2)
                .any(|pair| is_number(pair[0]) && is_unit(pair[1]))
    };
    let is_bound = phrases!("under within below less_than at_most").occur_in(sentence)
        || sentence.contains('<');
    let is_latency = phrases!("latency respond* response* p50 p95 p99").occur_in(sentence)
        && is_bound
        && has_time();
    (STANDARDS.occur_in(sentence) && keeps.occur_in(sentence) || is_latency)
        && !phrases!("not if you").occur_in(sentence)
        && !sentence.ends_with('?')
}

/// The names in "an alternative to Heroku and Netlify" or "the open-source DocuSign alternative".
pub fn rivals(sentence: &str) -> Vec<String> {
    const QUALITIES: &str = "a an the open source open-source free self-hosted self-hostable modern fast simple lightweight proprietary \
        commercial popular paid tools services apps products platforms like such as";
    static CUES: Phrases = Phrases::new(
        "alternative_to replacement_for competes_with competitor_to designed_to_replace built_to_replace clone_of",
    );
    if phrases!("as_an_alternative not_a not_an implements").occur_in(sentence) {
        return Vec::new();
    }
    let is_quality = |word: &&str| listed(QUALITIES, &word.to_lowercase());
    let is_name =
        |word: &&str| *word == "/" || word.starts_with(char::is_uppercase) && !is_quality(word);
    let names: Vec<String> = match CUES.find(sentence).next() {
        Some((cue, _)) => {
            let name = |member: &str| {
                let proper: Vec<_> = member
                    .split(' ')
                    .skip_while(is_quality)
                    .take_while(is_name)
                    .collect();
                if proper.is_empty() && !member.contains(' ') {
                    member.to_owned()
                } else {
                    proper.join(" ")
                }
            };
            // In "an alternative to code generators like Kiln" the first words are only a kind.
            let rest = &sentence[cue.end..];
            let examples = [" like ", " such as "]
                .iter()
                .find_map(|it| rest.split_once(it));
            let examples = examples.filter(|(kind, names)| {
                !kind.contains(',') && names.starts_with(char::is_uppercase)
            });
            let list = examples
                .map_or(rest, |(_, names)| names)
                .split(['(', ')', ':'])
                .next()
                .unwrap_or_default();
            list_of(list)
                .flat_map(|member| member.split('/'))
                .map(name)
                .take_while(|name| !name.is_empty())
                .collect()
        }
        None => {
            let cue = phrases!("alternative").find(sentence).next();
            let before = cue.map_or("", |(at, _)| sentence[..at.start].trim_end());
            let mut words: Vec<_> = before.rsplit(' ').take_while(is_name).collect();
            words.reverse();
            let names = words.join(" ");
            names
                .split('/')
                .map(|name| name.trim().to_owned())
                .filter(|name| !name.is_empty())
                .collect()
        }
    };
    names.into_iter().take(3).collect()
}
