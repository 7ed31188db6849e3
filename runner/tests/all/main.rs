mod blocks;
mod dbr;
mod men_of_iron;
