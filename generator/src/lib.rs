//! Seeded cases for the built-in problems, and smaller inputs for the minimizer.
