package dev.biengine.sqltests.harm;

/** What a program finds on its class path. */
enum Engine {
    STOCK_H2,
    PLUGIN
}
