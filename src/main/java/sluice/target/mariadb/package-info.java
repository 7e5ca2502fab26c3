/** MariaDB and MySQL, both through MariaDB's driver. */
@NullMarked
package sluice.target.mariadb;

import org.jspecify.annotations.NullMarked;
