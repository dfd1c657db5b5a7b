#include "tests/support/test.h"
#include "tests/trail/samples.h"

using namespace twintrail;
using namespace twintrail::test;

namespace {

using KindCounts = std::map<TrailEntry::Kind, std::size_t>;

void countUntilDry(TrailReader& reader, KindCounts& counts) {
    while (const TrailEntry* entry = reader.next())
        ++counts[entry->kind];
}

} // namespace

class ReadingAheadTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theCommitComesOnlyOnceAllIsSynced() {
        SampleTrail sample(2);
        TrailReader reader(sample.trail, {});
        QCOMPARE(readSamples(reader), numbers(1, 2));
        beginSample(sample.writer, 3, 1000);
        QVERIFY(sample.trail.end().unfinishedBytes > smallFileBytes);
        QVERIFY(!reader.next());

        KindCounts counts;
        reader.readAhead();
        countUntilDry(reader, counts);
        QVERIFY(counts[TrailEntry::Kind::Change] > 900);
        sample.writer.commit(sampleResume(3));
        beginSample(sample.writer, 4, 1000);
        countUntilDry(reader, counts);
        QVERIFY(reader.isAhead());
        QCOMPARE(counts[TrailEntry::Kind::Commit], 0U);

        sample.writer.sync();
        countUntilDry(reader, counts);
        QVERIFY(!reader.isAhead());
        QCOMPARE(counts[TrailEntry::Kind::Begin], 1U);
        QCOMPARE(counts[TrailEntry::Kind::Change], 1000U);
        QCOMPARE(counts[TrailEntry::Kind::Commit], 1U);

        sample.writer.commit(sampleResume(4));
        sample.writer.sync();
        QCOMPARE(readSamples(sample.trail, reader.position()), numbers(4, 4));
        QCOMPARE(readSamples(reader), numbers(4, 4));
    }

    void nothingIsOfferedBehindACommitThatIsNotSynced() {
        SampleTrail sample(1);
        writeSample(sample.writer, 2);
        beginSample(sample.writer, 3, 1000);
        QCOMPARE(sample.trail.end().unfinishedBytes, 0U);
        sample.writer.sync();
        QVERIFY(sample.trail.end().unfinishedBytes > 0);
    }

    void whatALaterWriterPutsInTheSamePlaceIsNotTakenForTheRest() {
        for (const std::uint64_t fileBytes : {smallFileBytes, smallFileBytes * 1000}) {
            LossyFileSystem disk;
            Trail trail("trail", disk);
            auto writer = std::make_unique<TrailWriter>(trail, fileBytes);
            writeSample(*writer, 1);
            writer->sync();
            TrailReader reader(trail, {});
            QCOMPARE(readSamples(reader), numbers(1, 1));
            beginSample(*writer, 2, 30000);
            reader.readAhead();
            QVERIFY(reader.next());

            writer.reset();
            QCOMPARE(trail.end().unfinishedBytes, 0U);
            writer = std::make_unique<TrailWriter>(trail, fileBytes);
            writeSample(*writer, 2, 30000);
            writer->sync();
            KindCounts counts;
            QVERIFY(errorOf([&] { countUntilDry(reader, counts); }));
            QVERIFY(reader.isAhead());
            QCOMPARE(counts[TrailEntry::Kind::Commit], 0U);

            reader.seek(reader.position());
            QCOMPARE(readSamples(reader), numbers(2, 2));
        }
    }
};

TWINTRAIL_TEST(ReadingAheadTest)
#include "reading_ahead_test.moc"
