mod folders;
mod registry;
