"""Families of words that signal a claim. They let the fitted weights reach wording that no labelled page used.

A phrase joins its words with "_". A word ending in "*" stands for every word that starts so.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

_FAMILIES = {
    "not": "no not never none nor neither cannot without nothing nobody ❌ ✗ ✘ ✕ ✖",
    "lacks": """lack* missing absent absence unavailable unsupported unable omit* misses not_support not_offer
        not_have not_include not_provide not_available not_supported not_do not_yet can_not cannot not_allow
        not_come not_work not_let not_handle not_possible no_native no_built no_free no_support no_way no_option
        there_is_no has_no have_no offers_no not_integrate not_ship not_run not_included not_cover not_track
        not_sync not_scale not_built not_designed not_meant not_intended not_try not_replace not_match""",
    "limited": """limited limitation* limits limiting restrict* capped caps constrain* fewer narrow* partial*
        bare_bones barebones rudimentary basic only_supports only_works only_offers only_available only_on only_in
        supports_only stops_at stops_short falls_short fall_short falls_behind lags lag behind smaller thinner
        less_mature less_flexible less_polished less_suited less_intuitive less_customizable not_as gap gaps
        newer dearer fewer trail trails spartan sparse beyond_us out_of_scope yet_to younger immature locked lock_in locks gated tied_to""",
    "only": "only just solely exclusively",
    "pending": """coming_soon roadmap planned not_yet in_beta in_development working_on in_progress still_building
        still_growing still_maturing still_evolving upcoming experimental not_currently currently_only for_now""",
    "smear": """clunky bloat* outdated dated legacy cumbersome confus* complicated clutter* overwhelm* frustrat*
        painful pain headache* hassle* nightmare* tedious awkward messy mess chaos chaotic rigid inflexible
        unintuitive steep sluggish slow slower slows slowly laggy buggy glitch* unreliable fragile brittle heavy
        heavyweight overkill struggl* poor poorly weak weaker bad worse worst terrible awful ugly annoy* stuck
        wrestl* fighting tired_of old_school antiquated archaic stale ancient dinosaur maze daunting intimidat*
        difficult harder hard_to tricky complex complexity convoluted unwieldy time_consuming learning_curve
        inconsistent mediocre lackluster subpar disappoint* friction burden* overhead waste* wasting suffer*
        fails fail breaks crash* hurt* trap* nickel afterthought bolted cobbled duct clumsy creak* juggl*
        unresponsive opaque invasive creepy drag drags drown* hate* dread* outgrow* outgrown tired bored boring dull misery shambles stress* neglect* primitive bewilder* chore drab notorious* riddled relic useless pointless sloppy flaky shoddy flimsy infuriat* irritat* exhaust* baffl* fiddly finicky lumbering stagnat* stiff""",
    "costly": """expensive pricey costly pricier overpriced add_up adds_up hidden_fees hidden_costs extra_cost
        costs_more cost_more costs_extra charges_extra paywall* higher_price price_hike price_hikes steep_price
        unpredictable balloon* skyrocket* upsell* prohibitive* paid_add higher_tier higher_tiers premium_price""",
    "needs": """requires require required requiring need_to needs have_to has_to must forces force forced forcing
        manual manually relies rely depends_on workaround* third_party add_on add_ons separate yourself""",
    "drawback": """cons con drawback* downside* disadvantage* weakness* weaknesses shortcoming* tradeoff* trade_off
        trade_offs caveat* catch limitations dislike* not_like could_be_better could_improve watch_out complain*
        problem problems issues concerns negatives not_ideal not_for not_the_best not_a_good not_the_right
        falls_short fall_short loses lose give_up gives_up avoid skip watch_outs gotcha* minuses cones weak_spot
        weak_spots weak_points sore_spot rough_edges room_for needs_work annoy* dealbreaker* deal_breaker lacking
        considerations keep_in_mind challenges pain_points not_love not_so_good will_not_find not_get""",
    "strength": """pros pro advantage* strength* benefit* highlights standout stands_out stand_out shines shine
        excels excel excelled takes_this deserves credit admire unrivalled unrivaled does_well do_well does_better gets_right we_like we_love i_like i_love known_for
        renowned praised loved wins win winner edge leads ahead beats hard_to_beat""",
    "good": """great excellent good solid strong* powerful robust best fantastic impressive outstanding superb
        brilliant amazing awesome wonderful exceptional unmatched unbeatable polished mature rich extensive
        comprehensive generous intuitive easy simple friendly flexible versatile reliable fast beautiful* elegant
        clean sleek seamless* smooth* affordable cheap inexpensive capable deep vast huge massive broad wide
        proven battle_tested gold_standard top_notch nice handy useful helpful valuable effortless* customizable
        scalable lightweight convenient* well_designed well_documented superior terrific genuinely""",
    "better": """better stronger faster cheaper easier simpler richer deeper broader wider larger bigger superior
        more_mature more_features more_powerful more_flexible more_advanced more_integrations more_polished
        more_affordable more_extensive more_options more_established more_complete outperform* lower_price
        less_expensive costs_less has_more offers_more provides_more supports_more goes_further smoother""",
    "popular": "popular well_known widely household leading leader giant incumbent famous established pioneer*",
    "pick": """choose pick go_with go_for opt_for stick_with stay_with stay_on keep_using consider recommend*
        look_at look_elsewhere check_out buy get_THIS use_THIS keep_THIS go_to stay should_use better_off prefer reach_for try select when_to who_should""",
    "fit": """best_for ideal ideal_for great_for good_for perfect_for perfect_if suited suits suit suitable fit fits
        right_choice better_choice best_choice good_choice great_choice solid_choice strong_choice right_tool
        better_option good_option great_option best_option solid_option excellent_choice right_for better_for
        makes_sense make_sense makes_more_sense works_well works_best serve_you serves_you worth way_to_go
        best_bet happier your_tool your_best shortlist go_to right_call better_pick best_if enough for_you is_for""",
    "aimed": "designed_for built_for made_for aimed_at geared tailored caters cater targets intended_for meant_for",
    "reader": """teams team businesses companies organizations organisations enterprises startups users people
        those anyone developers beginners freelancers agencies creators professionals individuals marketers
        designers students owners customers shops brands folks someone""",
    "if": """if_you if_your when_you when_your if_all if_the who_need who_want who_prefer who_value that_need
        that_want that_already looking_for looking_to you_need you_want you_prefer you_already you_only
        you_are you_value you_care needing seeking wanting""",
    "but": "but however yet although though unfortunately that_said until except still downside sadly",
    "while": "while whereas unlike meanwhile in_contrast by_contrast on_the_other instead despite",
    "same": "both also too as_well same similar similarly equally like_THAT as_THAT all_that and_more plus either each",
    "faint": "fine okay ok decent adequate may_work might_work used_to once at_first on_paper sure basics",
    "candid": """honest* admit* admittedly to_be_fair frankly concede acknowledge truth deliberately intentionally
        by_design on_purpose""",
    "hedge": "may might can_be could often sometimes some_users many_users can_feel feels feel tends tend seem*",
    "source": "according_to source g2 capterra trustpilot documentation docs benchmark* measured study reported",
    "unit": "PRICE NUMBER per_user per_month per_seat gb mb kb ms seconds minutes hours percent %",
    "free": "free open_source no_cost",
    # What a product is better off without, so that lacking it is no weakness.
    "burden": """charge* fee fees sell sells selling lock* track tracks tracker* tracking cookie* require* need needs
        needed force* limit limits cap caps hide* hidden ads advert* contract contracts commitment* markup* overage*
        commission* watermark* consent collect* worry pay paying wait* surprise* penalt* throttl* upsell* paywall*
        gate* restrict* lose leak* spy* compromis* sacrific* bloat* slow* downtime maintenance manage maintain
        dependenc* coding setup install* learning_curve credit_card subscription* minimum* overseas third_parties
        personal_data shares_data per_seat per_user extra additional risk* confined stuck tied believe expect""",
    "relief": """no_need no_more without_the without_having not_need not_have_to not_require never_have no_hidden
        no_credit no_extra no_setup no_code no_matter not_just not_only eliminat* removes avoids reduces solves
        no_longer_need zero goodbye not_worry no_limits unlimited no_lock without_any without_sacrificing
        no_learning no_per no_vendor no_surprise no_surprises no_account no_ads no_subscription no_tracking""",
}
_LONGEST_PHRASE = 3


def _index() -> dict[str, tuple[str, ...]]:
    index: dict[str, tuple[str, ...]] = {}
    for family, entries in _FAMILIES.items():
        for entry in set(entries.split()):
            index[entry] = (*index.get(entry, ()), family)
    return index


_INDEX = _index()
_OPENERS = frozenset(entry.partition("_")[0] for entry in _INDEX if "_" in entry)


@lru_cache(maxsize=50_000)
def _families_of(phrase: str) -> tuple[str, ...]:
    stems = (f"{phrase[:end]}*" for end in range(3, min(len(phrase), 16) + 1))
    return tuple(dict.fromkeys(family for key in (phrase, *stems) for family in _INDEX.get(key, ())))


def find_cues(words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The position and family of each cue in lower-case words."""
    for position, word in enumerate(words):
        for family in _families_of(word):
            yield position, family
        if word in _OPENERS:
            for end in range(position + 2, min(position + _LONGEST_PHRASE, len(words)) + 1):
                for family in _INDEX.get("_".join(words[position:end]), ()):
                    yield position, family
