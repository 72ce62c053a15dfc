/// The greatest common divisor, by which readers find how many characters or pixels make a tile.
pub(super) fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
