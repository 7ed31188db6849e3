mod blocks;
mod dbr;
