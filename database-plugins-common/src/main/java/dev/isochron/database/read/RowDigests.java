package dev.isochron.database.read;

public final class RowDigests {}
