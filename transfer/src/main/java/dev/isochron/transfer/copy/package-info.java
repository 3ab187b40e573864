/** Plans the copy of tables between databases: which tables, into what, and whether it can work. */
package dev.isochron.transfer.copy;
