//! Works out what the rules on single items ask of the lists before them, once the whole spec is known.

use stress_locale::{tr, untranslated};

use super::Resolver;
use crate::rules::ListRule;
use crate::rules::grid::Region;
use crate::spec::error::SpecError;
use crate::spec::expr::{Expr, Lookup};
use crate::spec::field_rules::CellRule;
use crate::spec::interval::{End, Operator};
use crate::spec::model::{Condition, FieldId, Fold, Nesting, Total, Values};
use crate::spec::state::WalkState;

const TOO_SHORT: &str = untranslated("the list is too short for all of its counts");

impl Resolver<'_> {
    pub(super) fn note_demands(&mut self) -> Result<(), SpecError> {
        let mut demanded = Vec::new();
        for condition in self.model.conditions.clone() {
            for part in condition.test.conjuncts() {
                self.note_pin(part, &condition.scopes);
                self.note_coordinates(part);
                self.demand_items(part, &condition, &mut demanded)?;
            }
        }
        self.imply_room_for_counts();
        Ok(())
    }

    /// The item of the latest list that a test reads, and the test of that item alone.
    fn sole_item(&self, test: &Expr) -> Option<(Lookup, Expr)> {
        let item = test.lookups().into_iter().max_by_key(|item| item.field)?.clone();
        let own = test.with(&item.clone().into(), &Expr::Subject);
        let is_plain = item.areas.is_none() && self.model.fields[item.field].has_items();
        (is_plain && own.is_known_before(item.field)).then_some((item, own))
    }

    /// A test of items whose places are known before their list is met when that list is drawn.
    pub(super) fn note_pin(&mut self, test: &Expr, scopes: &[Nesting]) {
        let is_known = |item: &Lookup| {
            self.model.fields[item.field].scopes == scopes
                && item.places.iter().all(|place| place.is_known_before(item.field))
        };
        if let Some((item, own)) = self.sole_item(test).filter(|(item, _)| is_known(item)) {
            self.model.fields[item.field].rules.pins.push((item, own));
        } else if let [from, to] = test.lookups()[..]
            && from.areas.is_some()
            && is_known(from)
            && is_known(to)
        {
            self.model.fields[from.field].rules.routes.push([from.clone(), to.clone()]);
        }
    }

    /// The fields that give an item's places and come after its list.
    fn later_places(&self, item: &Lookup) -> Vec<FieldId> {
        let end = self.model.list_reach(item.field).end;
        let fields = item
            .places
            .iter()
            .flat_map(|place| place.collect(|it| if let Expr::Field(field) = *it { Some(field) } else { None }));
        fields.filter(|&field| field >= end).collect()
    }

    fn note_coordinates(&mut self, test: &Expr) {
        let mut group: Vec<_> = test.lookups().into_iter().flat_map(|item| self.later_places(item)).collect();
        let (Some(&first), Some(&last)) = (group.iter().min(), group.iter().max()) else { return };
        let overlapping =
            self.model.coordinates.extract_if(.., |other| other[0] <= last && first <= other[other.len() - 1]);
        group.extend(overlapping.flatten());
        group.sort_unstable();
        group.dedup();
        // Only a row of single numbers can be tried out before it is drawn.
        let (last, fields) = (group[group.len() - 1], &self.model.fields);
        let is_in_the_row = |&id: &FieldId| {
            !fields[id].has_items()
                && fields[id].scopes == fields[last].scopes
                && matches!(fields[id].values, Values::Numbers { .. } | Values::Words(_))
        };
        let start = (group[0]..=last).rev().take_while(is_in_the_row).last().unwrap_or(last + 1);
        group.retain(|&field| field >= start);
        self.model.coordinates.extend((!group.is_empty()).then_some(group));
    }

    /// With r and c still to come, `g[r][c] == 0` needs a 0 in the grid: one for each round, if the rounds differ.
    /// `demanded` holds what earlier rules have asked for.
    fn demand_items(
        &mut self,
        test: &Expr,
        condition: &Condition,
        demanded: &mut Vec<Demand>,
    ) -> Result<(), SpecError> {
        let Some((item, test)) = self.sole_item(test) else { return Ok(()) };
        let (places, scopes) = (self.later_places(&item), self.model.fields[item.field].scopes.clone());
        let mut count = match condition.scopes.strip_prefix(&scopes[..]).filter(|_| !places.is_empty()) {
            None => return Ok(()),
            Some(&[Nesting::Repeat(repeat)]) => {
                let repeat = &self.model.repeats[repeat];
                let is_a_key = |(_, key): &(_, Vec<_>)| key.iter().all(|field| places.contains(field));
                let is_distinct = |&field: &FieldId| self.model.fields[field].rules.has(ListRule::Distinct);
                let differ = repeat.keys.iter().any(is_a_key) || places.iter().any(is_distinct);
                if differ { repeat.rounds.clone() } else { repeat.rounds.clone().join(Operator::Min, 1) }
            }
            Some(_) => 1.into(),
        };
        let is_apart = |other: &&Demand| {
            other.list == item.field && other.test == test && self.are_kept_apart(&other.places, &places)
        };
        if let Some(other) = demanded.iter().rfind(is_apart) {
            count = count + other.count.clone();
        }
        demanded.push(Demand { list: item.field, test: test.clone(), places, count: count.clone() });
        self.in_scopes(scopes, |resolver| {
            let total = resolver.total(Fold::Count(test), item.field, Expr::Field(item.field), &condition.span)?;
            resolver.imply_before(
                condition.before,
                &condition.span,
                count.at_most(Expr::Total(total)),
                tr("the list has no such item"),
            );
            Ok(())
        })
    }

    /// Whether a rule such as `r1 != r2 or c1 != c2` speaks of these two sets of fields.
    fn are_kept_apart(&self, one: &[FieldId], other: &[FieldId]) -> bool {
        let reads = |test: &Expr, fields: &[FieldId]| fields.iter().all(|&field| test.mentions(field));
        let is_a_difference = |test: &Expr| matches!(test, Expr::Binary(Operator::Unequal | Operator::Or, ..));
        let mut tests = self.model.conditions.iter().map(|condition| &condition.test);
        one != other && tests.any(|test| is_a_difference(test) && reads(test, one) && reads(test, other))
    }

    /// A list must be long enough for each of its counts, and for those of single items together.
    fn imply_room_for_counts(&mut self) {
        let (mut rooms, mut singles) = (Vec::new(), Vec::<(&Total, &Condition, Expr)>::new());
        for (id, total) in self.model.totals.iter().enumerate() {
            let Fold::Count(test) = &total.fold else { continue };
            let earlier =
                singles.iter().rfind(|(other, ..)| (other.field, other.repeat) == (total.field, total.repeat)).cloned();
            for condition in &self.model.conditions {
                let own = Expr::Total(id);
                for (_, below, gap) in condition.test.limits_on(&own).into_iter().filter(|limit| limit.0 == End::Low) {
                    let mut least = below.clone() + gap;
                    if test.only_item().is_some() && self.is_inside(total, test) == self.has_a_border(total) {
                        if let Some((_, _, others)) =
                            earlier.as_ref().filter(|(_, other, _)| other.scopes == condition.scopes)
                        {
                            least = least + others.clone();
                        }
                        singles.push((total, condition, least.clone()));
                    }
                    let inner = |side: Expr| (side - 2).join(Operator::Max, 0);
                    let sides = self.model.sides(total.field).filter(|_| self.is_inside(total, test));
                    let room =
                        sides.map_or(total.terms.clone(), |sides| inner(sides[0].clone()) * inner(sides[1].clone()));
                    rooms.push(Condition { test: least.at_most(room), trouble: tr(TOO_SHORT), ..condition.clone() });
                }
            }
        }
        self.model.conditions.extend(rooms);
    }

    fn border(&self, total: &Total) -> Option<i64> {
        let mut cells = self.model.fields[total.field].rules.cells.iter().filter(|_| total.repeat.is_none());
        cells.find_map(|(_, rule)| if let CellRule::Filled(Region::Border, item) = *rule { Some(item) } else { None })
    }

    fn has_a_border(&self, total: &Total) -> bool {
        self.border(total).is_some()
    }

    /// Whether the items that a total counts can only stand inside its grid's border.
    fn is_inside(&self, total: &Total, test: &Expr) -> bool {
        self.border(total).is_some_and(|item| {
            !WalkState::forecast(&self.model).exact(&test.with(&Expr::Subject, &i128::from(item).into())).may_be_true()
        })
    }
}

/// So many items of a list must pass a test, for these later fields to name.
struct Demand {
    list: FieldId,
    test: Expr,
    places: Vec<FieldId>,
    count: Expr,
}
