mod blocks;
mod coat_of_steel;
mod dbr;
mod men_of_iron;
