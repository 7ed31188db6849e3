mod blocks;
mod coat_of_steel;
mod dbr;
mod independence;
mod men_of_iron;
mod pins;
