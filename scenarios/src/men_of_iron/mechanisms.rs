//! The parameters of each special rule's mechanism.

use vaward_engine::hex::HexNumber;
use vaward_engine::men_of_iron::own::OwnId;
use vaward_engine::men_of_iron::setup::*;
use vaward_engine::men_of_iron::{BattleId, Kinds};
use vaward_engine::{BySide, Side};

use super::charts::{DRM, FLIGHT_POINTS, HEX_COST, RANGE, THRESHOLD};
use super::hex_list::Hexes;
use super::names;
use crate::{Field, suggest};

/// What a rule can name: the map's hexes, the sides and their Battles.
pub(super) struct Terms<'r> {
    pub hexes: &'r Hexes,
    pub setup: &'r Setup,
    pub charts: &'r ChartAdditions,
}

impl Terms<'_> {
    pub fn side(&self, field: &Field) -> Side {
        Side::BOTH[field.one_of(self.setup.sides.0.iter().map(|side| side.id.as_str())).unwrap_or(0)]
    }

    /// A Battle by `side.id`, or by its id alone if no other has it.
    pub fn battle(&self, field: &Field) -> BattleId {
        let Some(name) = field.try_text("a Battle, such as \"york.warwick\"") else { return BattleId(0) };
        let battles = &self.setup.battles;
        let army = |battle: &BattleSetup| battle.side.map_or("neutral", |side| &self.setup.sides[side].id);
        let full: Vec<String> =
            battles.iter().map(|battle| format!("{}.{}", army(battle), battle.id)).collect();
        let found: Vec<usize> =
            (0..battles.len()).filter(|&at| full[at] == name || battles[at].id == name).collect();
        match found[..] {
            [at] => return BattleId(at as u8),
            [] => {
                let help = suggest::advice(
                    name,
                    full.iter().map(String::as_str).chain(
                        battles
                            .iter()
                            .map(|it| it.id.as_str())
                            .filter(|id| suggest::nearest(name, [*id]).is_some()),
                    ),
                );
                field.fault(format!("there is no Battle `{name}`"), help);
            }
            [first, ..] => field.fault(
                format!("more than one Battle is `{name}`"),
                format!("add its side, as in `{}`", full[first]),
            ),
        }
        BattleId(0)
    }

    /// The own terrain that a `watch` names, which [`Watch`] knows only by what it is like.
    pub fn own_terrain_watched(&self, mechanism: &Mechanism, rule: &Field) -> Option<OwnId> {
        let key = match mechanism {
            Mechanism::Watch(Watch::Terrain(_)) => "terrain",
            Mechanism::Watch(Watch::Hexside(_)) => "hexside",
            _ => return None,
        };
        let id = rule.get(key).given().filter(Field::is_text)?.text().trim();
        self.charts.terrain.iter().position(|own| own.id.eq_ignore_ascii_case(id)).map(OwnId::new)
    }

    pub fn mechanism(&self, name: &Field, rule: &Field) -> Named {
        let readers = MECHANISMS.iter().map(|&(name, read)| (name, Some(read)));
        match name.try_choice(&readers.chain([("changes-sides", None)]).collect::<Vec<_>>()) {
            Some(Some(read)) => Named::Mechanism(read(&Rule { terms: self, field: rule })),
            Some(None) => Named::ChangesSides,
            None => {
                rule.skip_rest();
                Named::Unknown
            }
        }
    }
}

/// What a rule's `mechanism` names.
pub(super) enum Named {
    Mechanism(Mechanism),
    /// It is read with the conditions, since [`Mechanism`] is released and has no variant for it.
    ChangesSides,
    Unknown,
}

/// One `[rules.ID]`.
struct Rule<'r> {
    terms: &'r Terms<'r>,
    field: &'r Field<'r>,
}

impl<'r> Rule<'r> {
    fn get(&self, key: &str) -> Field<'r> {
        self.field.get(key)
    }

    fn side(&self) -> Side {
        self.terms.side(&self.get("side"))
    }

    fn battle(&self, key: &str) -> BattleId {
        self.terms.battle(&self.get(key))
    }

    fn optional_battle(&self, key: &str) -> Option<BattleId> {
        self.get(key).given().map(|battle| self.terms.battle(&battle))
    }

    fn hex(&self) -> HexNumber {
        self.terms.hexes.one(&self.get("hex"))
    }

    fn hexes(&self, key: &str) -> Vec<HexNumber> {
        self.terms.hexes.list(&self.get(key))
    }

    fn optional_hexes(&self, key: &str) -> Option<Vec<HexNumber>> {
        self.get(key).given().map(|list| self.terms.hexes.list(&list))
    }

    fn kinds(&self) -> Kinds {
        names::kinds(&self.get("types"), self.terms.charts).unwrap_or(Kinds::ALL)
    }

    fn threshold(&self, key: &str) -> u8 {
        self.get(key).int(THRESHOLD)
    }

    fn drm(&self, key: &str) -> i8 {
        self.get(key).int(DRM)
    }
}

type Reader = fn(&Rule) -> Mechanism;

const MECHANISMS: &[(&str, Reader)] = &[
    ("clock", |r| {
        Mechanism::Clock(Clock { timed: r.terms.side(&r.get("timed")), start: r.get("start").int(1..=255) })
    }),
    ("prize", prize),
    ("inspiration", |r| {
        Mechanism::Inspiration(Inspiration { battle: r.battle("battle"), bonus: r.get("bonus").int(0..=9) })
    }),
    ("opening", |r| {
        let must_reach = r.optional_hexes("must_reach").unwrap_or_default();
        Mechanism::Opening(Opening { battle: r.battle("battle"), must_reach })
    }),
    ("caltrops", caltrops),
    ("netting", |r| {
        let sites = r.terms.hexes.hexsides(&r.get("sites"));
        Mechanism::Netting(Netting { side: r.side(), count: r.get("count").int(0..=8), sites })
    }),
    ("reinforcements", reinforcements),
    ("message", |r| {
        Mechanism::Message(Message {
            messenger: r.battle("messenger"),
            blockers: r.battle("blockers"),
            hex: r.hex(),
        })
    }),
    ("roaming-leader", |r| Mechanism::RoamingLeader(RoamingLeader { battle: r.battle("battle") })),
    ("turncoat", |r| Mechanism::Turncoat(Turncoat { battle: r.battle("battle"), kinds: r.kinds() })),
    ("withdrawal", withdrawal),
    ("ambush", |r| {
        Mechanism::Ambush(Ambush {
            battle: r.battle("battle"),
            hexes: r.hexes("hexes"),
            enters_on: r.threshold("enters_on"),
        })
    }),
    ("fog", |r| {
        Mechanism::Fog(Fog { fire_drm: r.drm("fire_drm"), clear_cost: r.get("clear_cost").int(HEX_COST) })
    }),
    ("fog-lifting", |r| {
        let (starts_on, lifts_on) = (r.threshold("starts_on"), r.threshold("lifts_on"));
        Mechanism::FogLifting(FogLifting { side: r.side(), starts_on, lifts_on })
    }),
    ("wind", wind),
    ("misfire", |r| {
        Mechanism::Misfire(Misfire { side: r.side(), kinds: r.kinds(), fails_on: r.threshold("fails_on") })
    }),
    ("flank-attack", |r| Mechanism::FlankAttack(FlankAttack { battle: r.battle("battle") })),
    ("reluctance", |r| {
        let (losses_per_drm, most_drm) = (r.get("losses_per_drm").int(1..=99), r.get("most_drm").int(0..=20));
        Mechanism::Reluctance(Reluctance { battle: r.battle("battle"), losses_per_drm, most_drm })
    }),
    ("ally-cup", ally_cup),
    ("no-rally", |r| Mechanism::NoRally(NoRally { side: r.side(), kinds: r.kinds() })),
    ("indiscipline", |r| Mechanism::Indiscipline(Indiscipline { side: r.side() })),
    ("crush", |r| {
        Mechanism::Crush(Crush { side: r.side(), kinds: r.kinds(), lost_on: r.threshold("lost_on") })
    }),
    ("battle-flight", |r| Mechanism::BattleFlight(BattleFlight { bonus: r.drm("bonus") })),
    ("pursuit", pursuit),
    ("treachery", |r| Mechanism::Treachery(Treachery { drm: r.drm("drm") })),
    ("watch", watch),
];

fn prize(r: &Rule) -> Mechanism {
    Mechanism::Prize(Prize {
        name: r.get("name").text().to_owned(),
        side: r.side(),
        hex: r.hex(),
        flight_points: r.get("flight_points").int(FLIGHT_POINTS),
        kind: r.get("kind").choice(&[("king", PrizeKind::King), ("baggage", PrizeKind::Baggage)]),
    })
}

fn caltrops(r: &Rule) -> Mechanism {
    let placed = |key, real| r.optional_hexes(key).into_iter().flatten().map(move |hex| (hex, real));
    Mechanism::Caltrops(Caltrops {
        side: r.side(),
        real: r.get("real").int(0..=32),
        dummies: r.get("dummies").int_or(0..=32, 0),
        area: r.optional_hexes("area").unwrap_or_else(|| r.terms.setup.map.grid.numbers().collect()),
        within: r.get("within").int(0..=99),
        near: r.optional_battle("near"),
        placed: placed("real_hexes", true).chain(placed("dummy_hexes", false)).collect(),
    })
}

fn reinforcements(r: &Rule) -> Mechanism {
    type TriggerReader = fn(&Rule) -> Trigger;
    const TRIGGERS: [(&str, TriggerReader); 5] = [
        ("always", |_| Trigger::Always),
        ("free-activation", |_| Trigger::FreeActivation),
        ("message", |_| Trigger::Message),
        ("countdown", |r| Trigger::Countdown {
            engaged: r.battle("engaged"),
            divisor: r.get("divisor").int(1..=10),
        }),
        ("march", |r| Trigger::March { arrives_on: r.get("arrives_on").int(0..=99) }),
    ];
    Mechanism::Reinforcements(Reinforcements {
        battle: r.battle("battle"),
        hexes: r.hexes("hexes"),
        after: r.optional_battle("after"),
        trigger: r.get("trigger").given().map_or(Trigger::Always, |trigger| trigger.choice(&TRIGGERS)(r)),
    })
}

fn withdrawal(r: &Rule) -> Mechanism {
    Mechanism::Withdrawal(Withdrawal {
        battle: r.battle("battle"),
        exits: r.hexes("exits"),
        enemy_flight_points: r.get("enemy_flight_points").int(0..=9999),
        covered_by: r.battle("covered_by"),
        raises_flight_level: r.get("raises_flight_level").flag_or(true),
    })
}

fn wind(r: &Rule) -> Mechanism {
    Mechanism::Wind(Wind {
        blows_to: names::direction(&r.get("blows_to")),
        kinds: r.kinds(),
        against_range: r.get("against_range").int(RANGE),
        against_drm: r.drm("against_drm"),
        with_range: r.get("with_range").int(RANGE),
    })
}

fn ally_cup(r: &Rule) -> Mechanism {
    let influence = |it: &Field| Influence {
        battle: r.terms.battle(&it.get("battle")),
        within: it.get("within").int(0..=99),
        drm: it.get("drm").int(DRM),
    };
    Mechanism::AllyCup(AllyCup {
        side: r.side(),
        counters: r.get("counters").items().iter().map(|counter| counter.int(0..=9)).collect(),
        starts_holding: r.get("starts_holding").flag_or(false),
        influences: r.get("influences").items().iter().map(influence).collect(),
    })
}

fn pursuit(r: &Rule) -> Mechanism {
    let listed = |sides: Field| sides.one_or_more().iter().map(|side| r.terms.side(side)).collect();
    let sides: Vec<Side> = r.get("sides").given().map_or(Side::BOTH.to_vec(), listed);
    Mechanism::Pursuit(Pursuit {
        sides: BySide::from_fn(|side| sides.contains(&side)),
        bonus: r.drm("bonus"),
    })
}

fn watch(r: &Rule) -> Mechanism {
    let watched = [
        r.get("terrain")
            .given()
            .map(|terrain| Watch::Terrain(names::feature(&terrain, &r.terms.charts.terrains()).0)),
        r.get("hexside")
            .given()
            .map(|feature| Watch::Hexside(names::feature(&feature, &r.terms.charts.hexside_features()).0)),
        r.get("pavise").given().filter(Field::flag).map(|_| Watch::Pavise),
    ];
    if watched.iter().flatten().count() != 1 {
        r.field.fault("a `watch` watches one thing", "give one of `terrain`, `hexside` and `pavise = true`");
    }
    Mechanism::Watch(watched.into_iter().flatten().next().unwrap_or(Watch::Always))
}
