//! Runs every query of every `*.map.scen` in a folder of Moving AI benchmarks through the game's search and through
//! the `pathfinding` crate's A*, and checks both against the published lengths.

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use march::{Cell, DIAGONAL_COST, Grid, STRAIGHT_COST, Search};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A search's time is the best of this many passes over all of a map's queries.
const PASSES: usize = 3;

struct Query {
    from: Cell,
    to: Cell,
    length: f64,
}

impl Query {
    fn is_met_by(&self, cost: Option<u32>) -> bool {
        let error = |cost| (f64::from(cost) / f64::from(STRAIGHT_COST) - self.length).abs();
        cost.is_some_and(|cost| error(cost) <= 0.02 + self.length * 0.0002)
    }
}

/// The map as the baseline sees it: a flat array with a closed rim, so that a neighbour costs one look-up.
struct Plain {
    width: u16,
    height: u16,
    open: Vec<bool>,
}

impl Plain {
    fn read(path: &Path) -> Outcome<Self> {
        let text = fs::read_to_string(path)?;
        let rows: Vec<&str> = text.lines().skip_while(|line| line.trim() != "map").skip(1).collect();
        let width = rows.first().ok_or("the map has no rows")?.len();
        if width.max(rows.len()) > usize::from(march::MAX_SIDE) || rows.iter().any(|row| row.len() != width) {
            return Err(format!("the map is not a rectangle of at most {} cells a side", march::MAX_SIDE).into());
        }
        let rim = "@".repeat(width + 2);
        let open = format!("{rim}@{}@{rim}", rows.join("@@")).bytes().map(|cell| b".GS".contains(&cell)).collect();
        Ok(Self { width: width as u16, height: rows.len() as u16, open })
    }

    fn is_open(&self, x: i16, y: i16) -> bool {
        self.open[(y + 1) as usize * usize::from(self.width + 2) + (x + 1) as usize]
    }

    fn astar(&self, query: &Query) -> Option<u32> {
        let neighbours = |&Cell { x, y }: &Cell| {
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)].into_iter().filter_map(
                move |(across, down)| {
                    let straight = across == 0 || down == 0;
                    let open = self.is_open(x + across, y + down)
                        && (straight || self.is_open(x + across, y) && self.is_open(x, y + down));
                    open.then(|| {
                        (Cell::new(x + across, y + down), if straight { STRAIGHT_COST } else { DIAGONAL_COST })
                    })
                },
            )
        };
        let estimate = |cell: &Cell| cell.cost_to(query.to);
        black_box(pathfinding::prelude::astar(&query.from, neighbours, estimate, |&cell| cell == query.to))
            .map(|(_, cost)| cost)
    }
}

fn read_queries(path: &Path, grid: &Grid) -> Outcome<Vec<Query>> {
    let parse = |line: &str| -> Outcome<Query> {
        let [.., x, y, to_x, to_y, length] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(format!("too few fields in `{line}`").into());
        };
        let (from, to) = (Cell::new(x.parse()?, y.parse()?), Cell::new(to_x.parse()?, to_y.parse()?));
        if !grid.is_open(from) || !grid.is_open(to) {
            return Err(format!("an end is blocked in `{line}`").into());
        }
        Ok(Query { from, to, length: length.parse()? })
    };
    fs::read_to_string(path)?.lines().skip(1).filter(|line| !line.trim().is_empty()).map(parse).collect()
}

/// The seconds that a pass takes, and how many of its answers are wrong.
fn time(queries: &[Query], mut solve: impl FnMut(&Query) -> Option<u32>) -> (f64, usize) {
    let run = |_| {
        let start = Instant::now();
        let wrong = queries.iter().filter(|query| !query.is_met_by(solve(query))).count();
        (start.elapsed(), wrong)
    };
    (0..PASSES).map(run).min().map(|(time, wrong)| (time.as_secs_f64(), wrong)).unwrap_or_default()
}

/// The mean microseconds to close an open cell or to open it again.
fn time_repair(grid: &mut Grid, queries: &[Query]) -> f64 {
    let start = Instant::now();
    for query in queries {
        grid.set_open(query.from, false);
        grid.set_open(query.from, true);
    }
    start.elapsed().as_secs_f64() * 1e6 / (2 * queries.len()) as f64
}

/// Prints a map's row. Returns its number of queries, the wrong answers and the speed-up.
fn measure(scenario: &Path) -> Outcome<(usize, usize, f64)> {
    let map = scenario.with_extension("");
    let plain = Plain::read(&map)?;
    let mut grid = Grid::new(plain.width, plain.height, |cell| plain.is_open(cell.x, cell.y));
    let queries = read_queries(scenario, &grid)?;
    let repair = time_repair(&mut grid, &queries);
    let mut search = Search::default();
    let (ours, wrong) = time(&queries, |query| Some(black_box(search.route(&grid, query.from, query.to)?).cost));
    let (theirs, baseline_wrong) = time(&queries, |query| plain.astar(query));
    if baseline_wrong > 0 {
        return Err("the baseline disagrees with the published lengths".into());
    }
    let (count, name) = (queries.len(), map.file_stem().unwrap_or_default().to_string_lossy());
    let [each, baseline] = [ours, theirs].map(|seconds| seconds * 1e6 / count as f64);
    println!("{name:<18}{count:>8}{wrong:>7}{each:>10.2}{baseline:>10.1}{:>10.1}{repair:>11.2}", theirs / ours);
    Ok((count, wrong, theirs / ours))
}

fn run() -> Outcome<bool> {
    let folder = std::env::args().skip(1).find(|word| word != "--bench");
    let folder = folder.ok_or("usage: cargo bench --bench march -- FOLDER")?;
    let entries = fs::read_dir(&folder).map_err(|error| format!("{folder}: {error}"))?;
    let mut scenarios: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    scenarios.retain(|path| path.to_string_lossy().ends_with(".map.scen"));
    scenarios.sort();
    if scenarios.is_empty() {
        return Err(format!("{folder}: no *.map.scen file").into());
    }
    println!("map                queries  wrong  march µs     A* µs  speed-up  repair µs");
    let (mut queries, mut wrong, mut logarithms) = (0, 0, 0.0);
    for scenario in &scenarios {
        let (count, missed, ratio) = measure(scenario).map_err(|error| format!("{}: {error}", scenario.display()))?;
        (queries, wrong, logarithms) = (queries + count, wrong + missed, logarithms + ratio.ln());
    }
    let mean = (logarithms / scenarios.len() as f64).exp();
    println!(r#"{{"queries":{queries},"wrong":{wrong},"vs_pathfinding_astar":{mean:.1}}}"#);
    Ok(wrong == 0)
}

fn main() -> ExitCode {
    ExitCode::from(u8::from(!run().inspect_err(|error| eprintln!("{error}")).unwrap_or(false)))
}
