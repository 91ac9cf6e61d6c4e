//! The solvers against `integer-blossom`, on seeded random graphs.

use fastrand::Rng;

use super::*;

fn random_graph(rng: &mut Rng, order: usize) -> Graph {
    let density = [1.5 / order as f64, 4.0 / order as f64, 0.5, 0.95][rng.usize(..4)];
    let mut graph = Graph::empty(order);
    for (a, b) in (0..order).flat_map(|a| (0..a).map(move |b| (a, b))) {
        if rng.f64() < density {
            graph.join(a, b);
        }
    }
    graph
}

fn random_costs(rng: &mut Rng, order: usize) -> impl Fn(usize, usize) -> i64 + use<> {
    let highest = [1, 3, 1000][rng.usize(..3)];
    let costs: Vec<i64> = (0..order * order).map(|_| rng.i64(0..=highest)).collect();
    move |a, b| costs[a.min(b) * order + a.max(b)]
}

/// The mates in a largest matching that is the cheapest of its size.
fn oracle(graph: &Graph, cost: impl Fn(usize, usize) -> i128) -> Vec<Option<usize>> {
    let order = graph.order();
    let weight = |a, b| if graph.has(a, b) { (1 << 100) - cost(a, b) } else { 0 };
    let weights: Vec<i128> = (0..order * order).map(|i| weight(i / order, i % order)).collect();
    integer_blossom::max_weight_matching(&weights, order)
}

fn everyone(graph: &Graph) -> VertexSet {
    VertexSet::of(graph.order(), 0..graph.order())
}

#[test]
fn finds_largest_matchings() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..400 {
        let order = rng.usize(1..70);
        let graph = random_graph(&mut rng, order);
        let left_out = oracle(&graph, |_, _| 0).iter().filter(|mate| mate.is_none()).count();
        assert_eq!(Matching::deficiency(&graph, &everyone(&graph)), left_out);
        assert_eq!(Matching::perfect(&graph, &everyone(&graph)).is_some(), left_out == 0);
    }
}

#[test]
fn three_objectives_in_turn_equal_one_wide_weight() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..600 {
        let order = 2 * rng.usize(1..20);
        let graph = random_graph(&mut rng, order);
        let Some(mut shortlist) =
            Shortlist::new(graph.clone(), everyone(&graph), Method::Shortcuts)
        else {
            continue;
        };
        let costs = [(); 3].map(|()| random_costs(&mut rng, order));
        costs.iter().for_each(|cost| shortlist.minimize(|vertex| vertex, cost));

        let wide = |a, b| costs.iter().fold(0, |sum, cost| (sum << 20) + i128::from(cost(a, b)));
        let best = oracle(&graph, wide);
        let (mut found, mut expected) = (0, 0);
        for (vertex, best) in best.into_iter().enumerate() {
            let mate = shortlist.mate(vertex);
            assert!(graph.has(vertex, mate) && shortlist.mate(mate) == vertex);
            found += wide(vertex, mate);
            expected += wide(vertex, best.unwrap());
        }
        assert_eq!(found, expected);
    }
}

#[test]
fn settles_on_the_first_of_the_cheapest_matchings() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..600 {
        let order = 2 * rng.usize(1..9);
        let (graph, cost) = (random_graph(&mut rng, order), random_costs(&mut rng, order));
        let method = [Method::Shortcuts, Method::WeightsOnly][rng.usize(..2)];
        let Some(mut shortlist) = Shortlist::new(graph.clone(), everyone(&graph), method) else {
            continue;
        };
        shortlist.minimize(|vertex| vertex, &cost);

        // Below the cost comes a hexadecimal digit for each vertex, which holds its mate.
        let digit = |a: usize, b: usize| (a.max(b) as i128) << (4 * (15 - a.min(b)));
        let best = oracle(&graph, |a, b| (i128::from(cost(a, b)) << 64) + digit(a, b));
        for (vertex, best) in best.into_iter().enumerate().filter(|&(a, b)| Some(a) < b) {
            assert_eq!(Some(shortlist.settle(vertex)), best);
        }
    }
}

#[test]
fn the_kinds_and_the_layers_do_not_change_the_example() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..300 {
        let order = 2 * rng.usize(1..45);
        let (graph, charged) = (random_graph(&mut rng, order), random_graph(&mut rng, order));
        let Some(mut coarse) = Shortlist::new(graph.clone(), everyone(&graph), Method::Shortcuts)
        else {
            continue;
        };
        let mut fine = coarse.clone();
        for kinds in [2, 5] {
            let cost = |a: usize, b: usize| (a % kinds + b % kinds) as i64 % 3;
            coarse.minimize_on(&charged, |vertex| vertex % kinds, cost);
            fine.minimize(|vertex| vertex, |a, b| if charged.has(a, b) { cost(a, b) } else { 0 });
        }
        assert!((0..order).all(|vertex| coarse.mate(vertex) == fine.mate(vertex)));
    }
}

#[test]
fn parting_two_sets_keeps_the_same_matchings_by_either_method() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..400 {
        let order = 2 * rng.usize(1..20);
        let graph = random_graph(&mut rng, order);
        let sides = [(); 4].map(|()| {
            let sides: Vec<u8> = (0..order).map(|_| rng.u8(..3)).collect();
            [0, 1].map(|side| VertexSet::of(order, (0..order).filter(|&it| sides[it] == side)))
        });
        let [quick, slow] = [Method::Shortcuts, Method::WeightsOnly].map(|method| {
            let mut shortlist = Shortlist::new(graph.clone(), everyone(&graph), method)?;
            sides.iter().for_each(|[these, those]| shortlist.fewest_between(these, those));
            let settle =
                |vertex| (vertex < shortlist.mate(vertex)).then(|| shortlist.settle(vertex));
            Some((0..order).map(settle).collect::<Vec<_>>())
        });
        assert_eq!(quick, slow);
    }
}

#[test]
fn a_range_holds_its_vertices_across_word_boundaries() {
    for (start, end) in [(0, 0), (0, 64), (63, 65), (64, 128), (5, 130), (130, 130)] {
        assert_eq!(VertexSet::range(130, start..end), VertexSet::of(130, start..end));
    }
}

#[test]
fn an_induced_graph_keeps_its_edges_across_word_boundaries() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..20 {
        let graph = random_graph(&mut rng, 200);
        let kept: Vec<usize> = (0..200).filter(|_| rng.u8(..50) > 0).collect();
        let induced = graph.induced(&kept, 1);
        for (place, &vertex) in kept.iter().enumerate() {
            let row: Vec<usize> = induced.neighbors(place, &everyone(&induced)).collect();
            let expected = (0..kept.len()).filter(|&other| graph.has(vertex, kept[other]));
            assert_eq!(row, expected.collect::<Vec<_>>());
        }
    }
}
