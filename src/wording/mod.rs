//! Whole sentences for pages, made from the codes and numbers that the layers below give.
