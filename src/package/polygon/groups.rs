//! A testset's points and groups, as a problem's scoring.
//!
//! Points stand on the tests. A group gives those of each test that passes, or under `complete-group` all of
//! them or none, and nothing unless the groups that it depends on pass.

use std::collections::{BTreeMap, HashSet};

use super::xml::{Element, XmlFile};
use crate::diag::Diagnostic;
use crate::model::{Aggregation, Case, GroupScoring, Scoring, parse_points};

/// Gives the cases their points. `None` if the package has none, as one for an ICPC contest has not.
pub fn scoring(xml: &XmlFile, testset: &Element, cases: &mut [Case]) -> Result<Option<Scoring>, Diagnostic> {
    let declared: BTreeMap<_, _> = testset
        .at("groups/group")
        .map(|group| (group.attribute("name").unwrap_or_default(), group))
        .collect();
    let mut points = Vec::new();
    for test in testset.at("tests/test") {
        points.push(points_of(xml, test)?.unwrap_or(0.0));
    }

    let (mut names, mut sums) = (Vec::new(), BTreeMap::<_, f64>::new());
    for (group, points) in cases.iter().filter_map(|case| case.group.as_ref()).zip(&points) {
        if !sums.contains_key(&group.name) {
            names.push(group.name.clone());
        }
        *sums.entry(group.name.clone()).or_default() += points;
    }
    let with_tests: HashSet<_> = names.iter().map(String::as_str).collect();
    let mut groups = Vec::new();
    for name in &names {
        let mut group = GroupScoring::new(name, Some(sums[name]), Aggregation::Sum);
        if let Some(element) = declared.get(name.as_str()) {
            read_policy(xml, element, &mut group)?;
            for dependency in element.at("dependencies/dependency") {
                let needed = xml.attribute(dependency, "group")?;
                if with_tests.contains(needed) {
                    group.needs.push(needed.to_owned());
                } else if !declared.contains_key(needed) {
                    return Err(xml.error(dependency, format!("there is no group `{needed}`")));
                }
            }
        }
        groups.push(group);
    }
    if groups.iter().all(|group| group.max == Some(0.0)) {
        return Ok(None);
    }
    for (position, case) in cases.iter_mut().enumerate() {
        case.points = points.get(position).copied().unwrap_or(0.0);
    }
    let mut scoring = Scoring::of_groups(groups);
    scoring.count(cases);
    Ok(Some(scoring))
}

fn read_policy(xml: &XmlFile, element: &Element, group: &mut GroupScoring) -> Result<(), Diagnostic> {
    match element.attribute("points-policy") {
        Some("each-test") | None => {}
        Some("complete-group") => {
            group.aggregation = Aggregation::PassFail;
            group.max = points_of(xml, element)?.or(group.max);
        }
        Some(other) => {
            let unknown = xml.error(element, format!("unknown `points-policy` `{other}`"));
            return Err(unknown.suggest(other, ["each-test", "complete-group"]));
        }
    }
    Ok(())
}

fn points_of(xml: &XmlFile, element: &Element) -> Result<Option<f64>, Diagnostic> {
    element.attribute("points").map(parse_points).transpose().map_err(|cause| xml.error(element, cause))
}
