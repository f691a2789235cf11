//! Prices, queues and the market.

mod market;
mod production;
mod quote;
