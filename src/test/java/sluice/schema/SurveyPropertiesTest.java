package sluice.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static sluice.schema.SurveyTest.DECLARED;
import static sluice.schema.SurveyTest.OPTIONS;
import static sluice.schema.SurveyTest.survey;

import java.util.List;
import java.util.function.BiFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SurveyPropertiesTest {
  @Provide
  Arbitrary<List<String>> cells() {
    String cells =
        "; ;NA;x;true;t;0;-1;007;+1;1.0;.5;1.;1e5;1e-05;NaN;99999999999999999999;2024-02-29;"
            + "29.2.2024;0000-01-01;infinity;08:15;8:15;08:15Z;2024-02-29 08:15;2024-02-29T08:15Z;"
            + "2024-02-29T08:15:00.1234567;2024-02-29T08:15:00.1234567Z;9999-12-31T23:00-05:00";
    return Arbitraries.of(cells.split(";", -1)).list().ofMaxSize(3);
  }

  @Property(seed = "1", tries = 3000)
  void aCellContradictsExactlyIfItWouldHaveChangedTheReading(
      @ForAll("cells") List<String> sample,
      @ForAll("cells") List<String> rest,
      @ForAll boolean declared) {
    BiFunction<Survey, Boolean, Reading> decide =
        (survey, whole) ->
            declared ? survey.settle(0, DECLARED, null, whole) : survey.infer(0, "c", whole);
    Survey survey = survey(sample, OPTIONS);
    Reading provisional = decide.apply(survey, false);
    Reading fromSample = decide.apply(survey, true);
    Cells reader = new Cells(provisional, provisional.newColumn(), OPTIONS);
    survey.merge(survey(rest, OPTIONS));

    assertThat(sample.stream().map(reader::read)).doesNotContain("surprise");
    assertThat(rest.stream().map(reader::read).anyMatch("surprise"::equals))
        .isEqualTo(!decide.apply(survey, true).equals(fromSample));
  }

  @Property(seed = "2", tries = 3000)
  void inferenceNeverRejectsACell(@ForAll("cells") List<String> cells) {
    Reading reading = survey(cells, OPTIONS).infer(0, "c", true);
    Cells reader = new Cells(reading, reading.newColumn(), OPTIONS);
    assertThat(cells).allSatisfy(cell -> assertThat(reader.fault(cell, false)).isNull());
  }
}
