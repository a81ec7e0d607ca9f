//! The table of cases by rule set and suite.

use std::io::{self, Write};
use std::ops::Add;

use clap::ValueEnum;

use crate::{Failure, Feature, Row, Suite, Tally};

const COLUMN: usize = 11;

/// It writes each row as soon as that has run.
pub(crate) struct Table<'o> {
    out: &'o mut dyn Write,
    label_width: usize,
    totals: Vec<Tally>,
    failures: Vec<Failure>,
}

impl<'o> Table<'o> {
    pub(crate) fn new(
        out: &'o mut dyn Write,
        rows: &[Box<dyn Row>],
        suites: &[Suite],
    ) -> io::Result<Self> {
        let label_width = rows.iter().map(|row| row.label().len()).max().unwrap_or_default();
        let totals = vec![Tally::default(); suites.len()];
        let mut table = Self { out, label_width, totals, failures: Vec::new() };
        table.write_line("", suites.iter().map(Suite::to_string).collect())?;
        Ok(table)
    }

    pub(crate) fn add(
        &mut self,
        row: &dyn Row,
        verdicts: Vec<Result<Tally, Failure>>,
    ) -> io::Result<()> {
        self.write_line(&row.label(), verdicts.iter().map(cell).collect())?;
        for (total, verdict) in self.totals.iter_mut().zip(verdicts) {
            match verdict {
                Ok(tally) => *total = *total + tally,
                Err(failure) => self.failures.push(failure),
            }
        }
        Ok(())
    }

    pub(crate) fn has_failures(&self) -> bool {
        !self.failures.is_empty()
    }

    /// Writes the totals, and returns the number of cases that held and the failures.
    pub(crate) fn finish(mut self) -> io::Result<(u64, Vec<Failure>)> {
        self.write_line("total", self.totals.iter().map(|it| it.cases.to_string()).collect())?;
        let total = self.totals.into_iter().fold(Tally::default(), Add::add);
        let features = Feature::value_variants().iter().filter(|&&feature| total.with(feature) > 0);
        let counts: Vec<_> = features
            .filter_map(|&it| {
                Some(format!("{} {}", it.to_possible_value()?.get_name(), total.with(it)))
            })
            .collect();
        writeln!(self.out)?;
        if !counts.is_empty() {
            writeln!(self.out, "Among the games and set-ups: {}.", counts.join(", "))?;
        }
        Ok((total.cases, self.failures))
    }

    fn write_line(&mut self, label: &str, cells: Vec<String>) -> io::Result<()> {
        let cells: String = cells.iter().map(|cell| format!("{cell:>COLUMN$}")).collect();
        writeln!(self.out, "{label:<0$}{cells}", self.label_width)
    }
}

fn cell(verdict: &Result<Tally, Failure>) -> String {
    match verdict {
        Ok(Tally { cases: 0, .. }) => "-".into(),
        Ok(tally) => tally.cases.to_string(),
        Err(_) => "FAILED".into(),
    }
}
