package sluice.target.postgres;

import static sluice.schema.Storage.UNBOUNDED;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;
import sluice.schema.Storage;
import sluice.schema.Storage.Calendar;
import sluice.schema.Storage.Tuple.Form;
import sluice.target.Link;

/** Works out what a column's type can hold, looking through domains and into arrays. */
final class Types {
  private static final Calendar CALENDAR =
      new Calendar(Calendar.COMMON.first(), Calendar.COMMON.last(), true);

  /** A length or precision in a type modifier counts the four bytes of a value's header. */
  private static final int HEADER = 4;

  private static final int MAX_FRACTION = 6;

  /**
   * A type as Sluice writes it.
   *
   * @param base its SQL name, or that of the type beneath a domain
   */
  record Type(Storage storage, Wire wire, String base, boolean notNull, boolean defaulted) {}

  private final Link link;

  Types(Link link) {
    this.link = link;
  }

  Type resolve(long oid, int modifier, String sqlName) {
    Type builtIn = builtIn((int) oid, modifier, sqlName);
    if (builtIn != null) {
      return builtIn;
    }
    return link.first(
            """
            select typtype, typname, typnotnull, typdefaultbin is not null as defaulted,
              typrelid, (select rngsubtype from pg_range where t.oid in (rngtypid, rngmultitypid)) as bound,
              typbasetype, typtypmod, format_type(typbasetype, typtypmod) as base,
              case when typinput = 'array_in'::regproc and typdelim = ',' then typelem end as element,
              array(select enumlabel::text from pg_enum where enumtypid = t.oid
                    order by enumsortorder) as labels
            from pg_type t where oid = ?::bigint::oid""",
            row -> derived(row, modifier, sqlName),
            oid)
        .orElseThrow();
  }

  private Type derived(ResultSet row, int modifier, String sqlName) throws SQLException {
    String kind = row.getString("typtype");
    if (kind.equals("d")) {
      Type base =
          resolve(row.getLong("typbasetype"), row.getInt("typtypmod"), row.getString("base"));
      return new Type(
          base.storage(),
          base.wire(),
          base.base(),
          base.notNull() || row.getBoolean("typnotnull"),
          base.defaulted() || row.getBoolean("defaulted"));
    }
    if (kind.equals("e")) {
      return type(new Storage.Choice(Catalog.texts(row, "labels")), Wire.BYTES, sqlName);
    }
    if (kind.equals("c")) {
      List<Storage> fields =
          link.list(
              """
              select atttypid, atttypmod from pg_attribute
              where attrelid = ?::bigint::oid and attnum > 0 and not attisdropped order by attnum""",
              field -> resolve(field.getLong(1), field.getInt(2), sqlName).storage(),
              row.getLong("typrelid"));
      return type(new Storage.Tuple(Form.ROW, fields), Wire.TEXT_ONLY, sqlName);
    }
    if (row.getLong("bound") != 0) {
      Storage bound = resolve(row.getLong("bound"), -1, sqlName).storage();
      Form form = kind.equals("r") ? Form.RANGE : Form.RANGES;
      return type(new Storage.Tuple(form, List.of(bound, bound)), Wire.TEXT_ONLY, sqlName);
    }
    if (row.getLong("element") != 0) {
      Storage element = resolve(row.getLong("element"), modifier, sqlName).storage();
      return type(new Storage.Array(element), Wire.TEXT_ONLY, sqlName);
    }
    boolean text = kind.equals("b") && row.getString("typname").equals("citext");
    return type(text ? Storage.Text.ANY : new Storage.Native(), Wire.TEXT_ONLY, sqlName);
  }

  private @Nullable Type builtIn(int oid, int modifier, String name) {
    int digits = modifier < 0 ? MAX_FRACTION : modifier;
    int length = modifier < 0 ? UNBOUNDED : modifier - HEADER;
    return switch (oid) {
      case Oid.BOOL -> type(new Storage.Bool(), Wire.BOOL, name);
      case Oid.INT2 -> type(new Storage.Whole(Short.MIN_VALUE, Short.MAX_VALUE), Wire.INT2, name);
      case Oid.INT4 ->
          type(new Storage.Whole(Integer.MIN_VALUE, Integer.MAX_VALUE), Wire.INT4, name);
      case Oid.INT8 -> type(Storage.Whole.LONG, Wire.INT8, name);
      case Oid.OID -> type(new Storage.Whole(0, 0xFFFF_FFFFL), Wire.INT4, name);
      case Oid.FLOAT4 -> type(new Storage.Floating(32), Wire.FLOAT4, name);
      case Oid.FLOAT8 -> type(new Storage.Floating(64), Wire.INT8, name);
      case Oid.NUMERIC -> type(numeric(modifier), Wire.NUMERIC, name);
      case Oid.MONEY -> type(money(), Wire.MONEY, name);
      case Oid.TEXT -> type(Storage.Text.ANY, Wire.BYTES, name);
      case Oid.VARCHAR -> type(new Storage.Text(length, UNBOUNDED, false), Wire.BYTES, name);
      case Oid.BPCHAR -> type(new Storage.Text(length, UNBOUNDED, true), Wire.BYTES, name);
      case Oid.NAME -> type(new Storage.Text(UNBOUNDED, 63, false), Wire.BYTES, name);
      case Oid.CHAR -> type(new Storage.Text(1, 1, false), Wire.TEXT_ONLY, name);
      case Oid.DATE -> type(new Storage.Date(CALENDAR), Wire.DATE, name);
      case Oid.TIME -> type(new Storage.Time(digits, false), Wire.TIME, name);
      case Oid.TIMETZ -> type(new Storage.Time(digits, true), Wire.TEXT_ONLY, name);
      case Oid.TIMESTAMP, Oid.TIMESTAMPTZ ->
          type(
              new Storage.Timestamp(digits, oid == Oid.TIMESTAMPTZ, CALENDAR),
              Wire.TIMESTAMP,
              name);
      case Oid.INTERVAL -> type(interval(modifier), Wire.TEXT_ONLY, name);
      case Oid.UUID -> type(new Storage.Uuid(), Wire.BYTES, name);
      case Oid.JSON -> type(new Storage.Json(false), Wire.BYTES, name);
      case Oid.JSONB -> type(new Storage.Json(true), Wire.JSONB, name);
      case Oid.BYTEA -> type(new Storage.Binary(UNBOUNDED), Wire.BYTES, name);
      default -> null;
    };
  }

  private static Type type(Storage storage, Wire wire, String name) {
    return new Type(storage, wire, name, false, false);
  }

  private static Storage numeric(int modifier) {
    if (modifier < 0) {
      return Storage.Decimal.ANY;
    }
    int packed = modifier - HEADER;
    // The scale is a signed number in the lowest 11 bits.
    return new Storage.Decimal(packed >> 16, packed << 21 >> 21);
  }

  /** Money is a 64-bit count of the smallest coin of the server's locale. */
  private Storage money() {
    int scale = link.first("select scale(1::money::numeric)", row -> row.getInt(1)).orElseThrow();
    return new Storage.Decimal(18, scale);
  }

  /** The modifier's high half has a bit for each field that is kept; the low half, the digits. */
  private static Storage interval(int modifier) {
    record Field(int bit, ChronoUnit unit) {}
    ChronoUnit finest =
        List.of(
                new Field(12, ChronoUnit.SECONDS),
                new Field(11, ChronoUnit.MINUTES),
                new Field(10, ChronoUnit.HOURS),
                new Field(3, ChronoUnit.DAYS),
                new Field(1, ChronoUnit.MONTHS))
            .stream()
            .filter(field -> (modifier >> 16 & 1 << field.bit()) != 0)
            .map(Field::unit)
            .findFirst()
            .orElse(ChronoUnit.YEARS);
    int digits = finest == ChronoUnit.SECONDS ? Math.min(modifier & 0xFFFF, MAX_FRACTION) : 0;
    return new Storage.Interval(finest, digits);
  }
}
