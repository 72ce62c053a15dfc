use bevy_maze_core::{
    generate::{Algorithm, Mask, MazeConfig},
    grid::{Cell, MazeError, MazeSize, Passages},
};

use super::judge::{perfect, refused};

fn in_ring(cell: Cell) -> bool {
    (9..=100).contains(&((cell.col - 10).pow(2) + (cell.row - 10).pow(2)))
}

fn in_funnel(cell: Cell) -> bool {
    (cell.col - 10).abs() + (cell.row - 10).abs() <= 3 * cell.floor
}

#[test]
fn a_mask_makes_just_its_other_cells_solid() {
    type Shape = fn(Cell) -> bool;
    let shapes: [(Shape, _, _); 3] = [(in_ring, 1, 1), (in_ring, 1, 3), (in_funnel, 4, 4)];
    for (shape, drawn_floors, floors) in shapes {
        let mask = Mask::from_fn(MazeSize::new(21, 21, drawn_floors), shape).unwrap();
        let config = MazeConfig::new(21, 21).with_floors(floors).with_mask(mask);
        for algorithm in Algorithm::all()
            .iter()
            .copied()
            .filter(|algorithm| algorithm.takes_mask())
        {
            for seed in 0..5 {
                let maze = perfect(&config.clone().with_algorithm(algorithm).with_seed(seed));
                assert!(
                    maze.size()
                        .cells()
                        .all(|cell| maze.is_solid(cell) != shape(cell))
                );
            }
        }
    }
}

#[test]
fn a_mask_of_one_cell_is_a_maze() {
    let config = MazeConfig::new(3, 2)
        .with_mask(Mask::from_text("###\n#.#").unwrap())
        .with_seed(1);
    for algorithm in Algorithm::all()
        .iter()
        .copied()
        .filter(|algorithm| algorithm.takes_mask())
    {
        let maze = perfect(
            &config
                .clone()
                .with_algorithm(algorithm)
                .with_sparseness(1.0)
                .with_braid(1.0),
        );
        assert_eq!([maze.entrance(), maze.exits()[0]], [Cell::new(1, 1, 0); 2]);
    }
}

#[test]
fn a_closure_is_asked_once_about_each_cell() {
    let (size, mut asked) = (MazeSize::new(3, 2, 2), Vec::new());
    let ask = |cell| {
        asked.push(cell);
        true
    };
    Mask::from_fn(size, ask).unwrap();
    assert!(asked.into_iter().eq(size.cells()));
}

#[test]
fn a_drawing_may_be_indented_and_have_floors() {
    let mask = Mask::from_text("\r\n  ..#\r\n  ...\r\n\r\n  ###\r\n  #..\r\n  ").unwrap();
    let drawn = |cell: Cell| matches!(cell.into(), (0 | 1, 0, 0) | (_, 1, 0) | (1 | 2, 1, 1));
    assert_eq!(mask, Mask::from_fn(MazeSize::new(3, 2, 2), drawn).unwrap());
    assert_eq!(mask.to_string(), "..#\n...\n\n###\n#..");
}

#[test]
fn a_bad_drawing_is_refused_with_its_place() {
    for (text, place) in [
        ("...\n .é.", (2, 3)),
        ("...\n..", (2, 3)),
        ("..\n....", (2, 3)),
        ("..\n..\n\n..", (4, 1)),
        (". .", (1, 2)),
    ] {
        let error = Mask::from_text(text).unwrap_err();
        assert!(
            matches!(error, MazeError::Syntax { line, column, .. } if (line, column) == place),
            "{text:?}: {error}"
        );
    }
    for (text, word) in [(" \n", "empty"), ("##", "all solid")] {
        assert!(
            Mask::from_text(text)
                .unwrap_err()
                .to_string()
                .contains(word)
        );
    }
}

#[test]
fn a_mask_in_pieces_names_a_cell_in_each() {
    let error = Mask::from_text("..#.\n##.#").unwrap_err().to_string();
    assert!(
        error.contains("3 pieces, at (0, 0, 0), (3, 0, 0), (2, 1, 0)"),
        "{error}"
    );
    let checkered = Mask::from_fn(MazeSize::new(100, 100, 1), |cell| {
        (cell.col + cell.row) % 2 == 0
    });
    let error = checkered.unwrap_err().to_string();
    assert!(
        error.contains("5000 pieces") && error.len() < 1000,
        "{error}"
    );
}

#[test]
fn a_mask_must_fit_its_maze() {
    let mask = Mask::from_text("..\n..\n\n..\n..").unwrap();
    refused(
        &MazeConfig::new(3, 2).with_floors(2).with_mask(mask.clone()),
        &["3x2x2", "mask of 2x2x2"],
    );
    refused(
        &MazeConfig::new(2, 2).with_floors(4).with_mask(mask),
        &["2x2x4", "mask of 2x2x2"],
    );
    assert!(Mask::from_fn(MazeSize::new(1 << 20, 1 << 20, 1), |_| true).is_err());
}
