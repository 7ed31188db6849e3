//! The rulebook's vocabulary, with the id that each word has in files.

use super::set::Member;

/// A word from a fixed list.
pub trait Named: Member + 'static {
    const ALL: &'static [Self];

    /// As written in files, such as `men-at-arms`.
    fn id(self) -> &'static str;

    fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|word| word.id() == id)
    }
}

macro_rules! named {
    ($($(#[$doc:meta])* $name:ident { $($word:ident $id:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name { $($word),* }

        impl Member for $name {
            #[inline]
            fn index(self) -> usize {
                self as usize
            }

            #[inline]
            fn from_index(index: usize) -> Self {
                Self::ALL[index]
            }
        }

        impl Named for $name {
            const ALL: &'static [Self] = &[$($name::$word),*];

            fn id(self) -> &'static str {
                match self { $($name::$word => $id),* }
            }
        }
    )*};
}

named! {
    /// What a band is made of.
    Troop {
        MenAtArms "men-at-arms", Billmen "billmen", Spearmen "spearmen", RetinueArchers "retinue-archers",
        LevyArchers "levy-archers", Kerns "kerns", Galloglaich "galloglaich",
        MountedMenAtArms "mounted-men-at-arms", Hobilars "hobilars", Handgunners "handgunners",
        Crossbowmen "crossbowmen", Pikemen "pikemen",
    }
    /// The classes of troops that share movement rates, slowest first.
    Pace { MenAtArms "men-at-arms", Foot "foot", FleetFoot "fleet-foot", Horse "horse" }
    Gun { Bombard "bombard", FieldGun "field-gun", OrganGun "organ-gun" }
    /// How a band was raised, best first.
    Contingent {
        RidingRetinue "riding-retinue", WellWishers "well-wishers", Mercenaries "mercenaries",
        Array "array",
    }
    /// A ward's place in its host.
    Station { Vaward "vaward", Mainward "mainward", Rearward "rearward", Reserve "reserve" }
    /// In order of precedence.
    Rank { Heir "heir", Peer "peer", Lord "lord", Captain "captain" }
    /// Best first.
    Commitment { Committed "committed", WellWisher "well-wisher", Uncommitted "uncommitted" }
    Experience { Amateur "amateur", Practiced "practiced", OldSoldier "old-soldier", Audacious "audacious" }
    /// A failing on a commander's card. Mistrust is not listed, since it follows from enmities.
    Danger {
        Incompetence "incompetence", Confusion "confusion", Impetuous "impetuous", Lethargic "lethargic",
        Treacherous "treacherous", Timorous "timorous", Revenge "revenge", Bloodthirsty "bloodthirsty",
        Merciful "merciful",
    }
    Stratagem {
        CaptainsAdvice "captains-advice", Energetic "energetic", WaryEye "wary-eye", Inspiring "inspiring",
        MasterGunner "master-gunner", Forethought "forethought", StoutEnsign "stout-ensign",
        Artifices "artifices", GoodTiming "good-timing", FarSighted "far-sighted", Feint "feint",
    }
    /// An Overall Order: a ward's stock of counters.
    Order {
        GrimAdvance "grim-advance", AwaitTheFoe "await-the-foe", HastyAssault "hasty-assault",
        HeadlongRush "headlong-rush", DefendPosition "defend-position", DrawEnemy "draw-enemy",
    }
    /// A tactic that is spent when used.
    Counter {
        Flight "flight", Sheaf "sheaf", RegularApproach "regular-approach", RapidApproach "rapid-approach",
        SteadyAttack "steady-attack", QuickAttack "quick-attack",
    }
    Approach { Regular "regular", Rapid "rapid", Piecemeal "piecemeal" }
    Attack { Quick "quick", Steady "steady", Tired "tired" }
    Volley { Flight "flight", Sheaf "sheaf" }
    /// What a volley does, least first.
    Effect {
        FallsShort "falls-short", Scattered "scattered", Galling "galling", Discomfiting "discomfiting",
    }
    Stance {
        GatherToTheStandards "gather-to-the-standards", ThrustHome "thrust-home",
        NotShrinkBack "not-shrink-back", PluckUpCourage "pluck-up-courage", DaggersDrawn "daggers-drawn",
        StandOff "stand-off",
    }
    /// What the loser of a round suffers, least first.
    Hazard { Locked "locked", Repulsed "repulsed", StuckIn "stuck-in", Belaboured "belaboured" }
    /// Why a ward takes a Faltering check.
    Trial {
        Hindrance "hindrance", Archery "archery", CompanyLost "company-lost",
        CommanderLost "commander-lost", Bushment "bushment", Doubt "doubt", Crisis "crisis",
    }
    /// The result of a Faltering check.
    Nerve { FightOn "fight-on", Falter "falter", Miscarry "miscarry" }
    /// An entry on a Chronicle.
    Verse {
        KingWithEnemy "king-with-enemy", Outnumbered "outnumbered", VexedWithShot "vexed-with-shot",
        Slovenry "slovenry", EnemyReinforced "enemy-reinforced", WardBroken "ward-broken",
        WardWithdrawn "ward-withdrawn", PropLost "prop-lost",
    }
    /// A host's morale, best first.
    Cause { Sound "sound", Doubt "doubt", Crisis "crisis", CastDown "cast-down" }
    /// A card that is not an ordinary Resolution card.
    Happenstance {
        Inspired "inspired", Dismayed "dismayed", Fury "fury", Stumble "stumble", TrueAim "true-aim",
        Blinded "blinded",
    }
    Terrain {
        Hedge "hedge", Works "works", Marsh "marsh", Woods "woods", Hollow "hollow", Buildings "buildings",
        River "river", Slope "slope",
    }
    Sky { Fair "fair", Rain "rain", Snow "snow" }
    /// The penalty that a host pays for a forced march.
    ForcedMarch { PlayersChoice "players-choice", LateWard "late-ward", Verse "verse" }
    /// What has become of a commander.
    Fate {
        Unhurt "unhurt", Wounded "wounded", Slain "slain", Captive "captive", Escaped "escaped",
        Freed "freed", Exchanged "exchanged", Spared "spared", Executed "executed",
    }
    /// Something that happens in some games and not in others.
    Incident {
        Treachery "treachery", Lethargy "lethargy", LateEntry "late-entry", Bushment "bushment",
        Bombardment "bombardment", Gunfire "gunfire", FoulWeather "foul-weather", Duel "duel",
        FlankAttack "flank-attack", Pursuit "pursuit", Capture "capture",
    }
    /// How a battle was decided.
    Ending { Rout "rout", Withdrawal "withdrawal", MutualRuin "mutual-ruin", TurnLimit "turn-limit" }
}

impl Troop {
    #[inline]
    pub(crate) fn pace(self) -> Pace {
        match self {
            Troop::MenAtArms => Pace::MenAtArms,
            Troop::Kerns | Troop::Galloglaich => Pace::FleetFoot,
            Troop::MountedMenAtArms | Troop::Hobilars => Pace::Horse,
            _ => Pace::Foot,
        }
    }

    /// Archery troops, as against Melee troops.
    #[inline]
    pub fn is_archer(self) -> bool {
        matches!(self, Troop::RetinueArchers | Troop::LevyArchers | Troop::Handgunners | Troop::Crossbowmen)
    }
}

impl Commitment {
    /// So many levels higher, or lower if negative.
    #[inline]
    pub(crate) fn shifted(self, levels: i32) -> Commitment {
        Commitment::ALL[(self as i32 - levels).clamp(0, 2) as usize]
    }
}
