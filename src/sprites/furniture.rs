//! The default pictures of a dungeon's furniture, seen from above with the front at the top.

type Rgb = [f32; 3];

const OAK: Rgb = [0.76, 0.53, 0.3];
const WALNUT: Rgb = [0.64, 0.41, 0.26];
const STONE: Rgb = [0.78, 0.77, 0.76];
const ROCK: Rgb = [0.56, 0.52, 0.5];
const IRON: Rgb = [0.55, 0.6, 0.68];
const COPPER: Rgb = [0.88, 0.5, 0.3];
const GOLD: Rgb = [1.0, 0.82, 0.25];
const HAY: Rgb = [0.82, 0.7, 0.42];
const BONE: Rgb = [0.93, 0.9, 0.8];
const RED: Rgb = [0.7, 0.18, 0.2];
const GREEN: Rgb = [0.38, 0.66, 0.36];
const BLUE: Rgb = [0.3, 0.42, 0.8];
const VIOLET: Rgb = [0.68, 0.56, 1.0];

/// The name of the look that a kind has if it has none of its own. No kind is called so.
pub(super) const PLAIN: &str = "";

/// Each picture with a colour, and the kinds that look so.
pub(super) const LOOKS: &[(&[&str], Rgb, &str)] = &[
    (BOX, OAK, PLAIN),
    (BOX, ROCK, "slab"),
    (BOX, STONE, "pedestal"),
    (PLANKS, OAK, "table long_table bench workbench"),
    (PLANKS, WALNUT, "desk wardrobe log shoring"),
    (ROUND, OAK, "round_table stool"),
    (SEAT, OAK, "chair"),
    (SEAT, WALNUT, "pew"),
    (SEAT, GOLD, "throne"),
    (BED, BLUE, "bed"),
    (BED, GREEN, "bunk_bed bedroll"),
    (BED, RED, "canopy_bed"),
    (RUG, RED, "rug"),
    (RUNNER, RED, "carpet banner"),
    (RUNNER, BLUE, "tapestry shield"),
    (RUNNER, STONE, "altar"),
    (BOOKS, WALNUT, "bookcase"),
    (BOOK, RED, "books"),
    (BOOK, WALNUT, "lectern"),
    (JARS, WALNUT, "potion_shelves flasks"),
    (JARS, OAK, "shelves"),
    (BARREL, OAK, "barrel cask"),
    (BARREL, COPPER, "urn still"),
    (BARREL, RED, "target"),
    (CRATE, OAK, "crate crate_stack"),
    (CHEST, WALNUT, "chest"),
    (CHEST, GOLD, "treasure_chest"),
    (HEAP, HAY, "sacks"),
    (HEAP, GOLD, "gold_pile"),
    (HEAP, IRON, "ingots"),
    (HEAP, COPPER, "ore_pile"),
    (HEAP, ROCK, "boulder"),
    (HEARTH, STONE, "hearth"),
    (HEARTH, COPPER, "oven"),
    (HEARTH, ROCK, "forge"),
    (FIRE, IRON, "brazier lantern"),
    (FIRE, ROCK, "campfire"),
    (CANDLES, GOLD, "candelabra candles"),
    (BASIN, STONE, "fountain"),
    (BASIN, ROCK, "rock_pool cauldron"),
    (BASIN, WALNUT, "trough globe"),
    (DISH, BONE, "meal roast"),
    (DISH, HAY, "produce basket"),
    (RACK, IRON, "weapon_rack tools picks shackles"),
    (RACK, COPPER, "pans drying_rack"),
    (FIGURE, IRON, "armour_stand"),
    (FIGURE, STONE, "statue"),
    (FIGURE, GOLD, "idol"),
    (FIGURE, HAY, "dummy totem"),
    (ANVIL, IRON, "anvil"),
    (CAGE, IRON, "cell cage"),
    (TOMB, STONE, "sarcophagus"),
    (CART, ROCK, "mine_cart grindstone"),
    (RAILS, IRON, "rails"),
    (RAILS, WALNUT, "rack stocks"),
    (SCATTER, GOLD, "coins"),
    (SCATTER, ROCK, "rubble"),
    (SCATTER, BONE, "dice_game"),
    (SCATTER, GREEN, "mushrooms"),
    (BONES, BONE, "bones"),
    (RIBS, BONE, "ribcage ossuary"),
    (STRAW, HAY, "straw"),
    (NEST, HAY, "nest"),
    (TENT, HAY, "tent"),
    (SPIKES, VIOLET, "crystals small_crystals"),
    (SPIKES, RED, "jewels"),
    (SPIKES, ROCK, "stalagmites"),
    (CAP, GREEN, "giant_mushroom"),
];

// A digit is a shade of the look's colour, and a letter is a colour of its own.
const BOX: &[&str] = &[
    "44444444", "49999994", "49777764", "49777764", "49777764", "49777764", "46666664", "44444444",
];
const PLANKS: &[&str] = &[
    "4444444444444444",
    "4999999799999994",
    "4666666666666664",
    "4888788888887884",
    "4666666666666664",
    "4999999997999994",
    "4444444444444444",
];
const ROUND: &[&str] = &[
    "  4444  ", " 499994 ", "46666664", "49999994", "48888884", "46666664", " 488884 ", "  4444  ",
];
const SEAT: &[&str] = &[
    " 444444 ", "49999994", "49rrrr94", "49rrrr94", "49rrrr94", "48888884", "35555553", "33333333",
];
const BED: &[&str] = &[
    "tttttttt", "t777777t", "t788887t", "t555555t", "t788887t", "t788887t", "t788887t", "t999999t",
    "twwwwwwt", "tsssssst", "tswwwwst", "tswwwwst", "tttttttt",
];
const RUG: &[&str] = &[
    "555555555555",
    "5yyyyyyyyyy5",
    "577777777775",
    "577776677775",
    "577768867775",
    "57768yy86775",
    "57768yy86775",
    "577768867775",
    "577776677775",
    "577777777775",
    "5yyyyyyyyyy5",
    "555555555555",
];
const RUNNER: &[&str] = &[
    "5y777777777777y5",
    "5y777779977777y5",
    "5y777797797777y5",
    "5y777779977777y5",
    "5y777777777777y5",
];
const BOOKS: &[&str] = &[
    "5rb3gyr53bwr3gb5",
    "5rbwgyr5gbwrygb5",
    "5rbwgyr5gbwrygb5",
    "5888888888888885",
    "5555555555555555",
];
const BOOK: &[&str] = &[
    "88888888", "8wwssww8", "8kwsswk8", "8wwssww8", "8kwsswk8", "8wwssww8", "88888888",
];
const JARS: &[&str] = &[
    "5555555555555555",
    "58gw88rw8bw88yw5",
    "58gg88rr8bb88yy5",
    "5888888888888885",
    "5555555555555555",
];
const BARREL: &[&str] = &[
    "   kkkk   ",
    " kk8888kk ",
    " k855558k ",
    "k85999958k",
    "k85777758k",
    "k85999958k",
    "k85777758k",
    " k855558k ",
    " kk8888kk ",
    "   kkkk   ",
];
const CRATE: &[&str] = &[
    "44444444", "49666694", "46977964", "46799764", "46799764", "46977964", "49666694", "44444444",
];
const CHEST: &[&str] = &[
    "4k44yy44k4",
    "4k99yy99k4",
    "4k999999k4",
    "4k777777k4",
    "4k666666k4",
    "4k444444k4",
];
const HEAP: &[&str] = &[
    "   4444   ",
    " 44998744 ",
    "4998776984",
    "4877699874",
    "4769987764",
    "4987766654",
    " 47665544 ",
    "  44444   ",
];
const HEARTH: &[&str] = &[
    "578kroyyork875",
    "587koyyyyok785",
    "578krooyork875",
    "587kkkkkkkk785",
    "57887788778875",
    "55555555555555",
];
const FIRE: &[&str] = &[
    "  5885  ", " 8krrk8 ", "5krooor5", "8royyor8", "8royyor8", "5kroork5", " 8krrk8 ", "  5885  ",
];
const CANDLES: &[&str] = &[
    "  wyw   ", "  www   ", "   6    ", "   66   ", " 66  66 ", "wyw  wyw", "www  www",
];
const BASIN: &[&str] = &[
    "   5885   ",
    " 58877885 ",
    " 87bbbb78 ",
    "58baaaab85",
    "87bawaab78",
    "87baaaab78",
    "58baaabb85",
    " 87bbbb78 ",
    " 58877885 ",
    "   5885   ",
];
const DISH: &[&str] = &[
    "  7777  ", " 799997 ", "79ttog97", "79tttg97", "79rtyy97", " 799997 ", "  7777  ",
];
const RACK: &[&str] = &[
    "  9   9  99   9 ",
    "  8  989 88   8 ",
    "tt8ttt8tt77ttt8t",
    " 666  6  66  666",
    "tttttttttttttttt",
];
const FIGURE: &[&str] = &[
    "   6996   ",
    " 55999955 ",
    "7879999787",
    "8877887788",
    "5776666775",
    " 44555544 ",
];
const ANVIL: &[&str] = &[
    "   tttttt ",
    "  44444444",
    "4799999984",
    "4677777774",
    "  44444444",
    "   tttttt ",
];
const CAGE: &[&str] = &[
    "9595959595",
    "5  6  6  9",
    "9  6  6  5",
    "5777777779",
    "9  6  6  5",
    "5  6  6  9",
    "9777777775",
    "5  6  6  9",
    "9  6  6  5",
    "5959595959",
];
const TOMB: &[&str] = &[
    " 444444 ", "47777774", "47699674", "47699674", "47699674", "46999964", "46955964", "49999994",
    "47688674", "47699674", "47699674", "47777774", " 444444 ",
];
const CART: &[&str] = &[
    " tttttt ", "kt5775tk", "kt7996tk", " t6875t ", " t9759t ", "kt7687tk", "kt5576tk", " tttttt ",
];
const RAILS: &[&str] = &[
    " 9    9 ", "t9tttt9t", " 8    8 ", " 9    9 ", "t9tttt9t", " 8    8 ", " 9    9 ", "t9tttt9t",
    " 8    8 ",
];
const SCATTER: &[&str] = &[
    "  98    ", "  76  9 ", "9     6 ", "6  998  ", "   876  ", " 98    9", " 76 9  6", "    6   ",
];
const BONES: &[&str] = &[
    " 999    9 ",
    "91919  999",
    " 999  9   ",
    " 7 7 9    ",
    "   99     ",
    "9   8    8",
    " 88888888 ",
    "9        8",
];
const STRAW: &[&str] = &[
    "  7 96 8  ",
    " 98679 769",
    "7 9896879 ",
    " 68797986 ",
    "97 869798 ",
    " 796 9867 ",
    "8 97 7 9 8",
];
const NEST: &[&str] = &[
    "  697869  ",
    " 97586795 ",
    "7854444687",
    "964ww44479",
    "784ww4ww58",
    "695444ww97",
    "8764444578",
    " 95879686 ",
    "  786975  ",
];
const TENT: &[&str] = &[
    "t  2112  t",
    " 88821555 ",
    " 88894555 ",
    " 99994666 ",
    " 88894555 ",
    " 88894555 ",
    " 99994666 ",
    " 88894555 ",
    " 88894555 ",
    "t   tt   t",
];
const SPIKES: &[&str] = &[
    "    9     ",
    "   9974  9",
    " 9 9974 97",
    " 97897497 ",
    "  9799854 ",
    "9998996555",
    " 66879755 ",
    "  9765 754",
    " 974 54  4",
    "  4       ",
];
const CAP: &[&str] = &[
    "   5555   ",
    " 55888855 ",
    " 58w99885 ",
    "58999ww885",
    "58999ww885",
    "5ww9999875",
    "5ww8988w75",
    " 588w8775 ",
    " 55777755 ",
    "   5555   ",
];
const RIBS: &[&str] = &[
    "   99   ", " 889988 ", "7  77  7", " 999999 ", "8  77  8", " 999999 ", "7  77  7", "  8998  ",
];

#[test]
fn each_built_in_kind_has_one_look() {
    use std::collections::BTreeSet;

    let drawn = Vec::from_iter(LOOKS[1..].iter().flat_map(|it| it.2.split(' ')));
    let kinds = crate::dungeon::Furnishing::built_in().kinds();
    assert_eq!(drawn.len(), kinds.len());
    let names = BTreeSet::from_iter(kinds.iter().map(|it| it.name.as_str()));
    assert_eq!(BTreeSet::from_iter(drawn), names);
}
