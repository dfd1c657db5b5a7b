<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de_DE" sourcelanguage="en">
<context>
    <name>CardText</name>
    <message>
        <source>Capture %1</source>
        <translatorcomment>This whole file is machine-made: translated by a language model, and not reviewed by a person.</translatorcomment>
        <translation>Capture %1</translation>
    </message>
    <message>
        <source>Apply %1</source>
        <translation>Apply %1</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Läuft</translation>
    </message>
    <message>
        <source>Loading</source>
        <translation>Lädt</translation>
    </message>
    <message>
        <source>Reconnecting</source>
        <translation>Verbindet neu</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>Gestoppt</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehlgeschlagen</translation>
    </message>
    <message>
        <source>Not run yet</source>
        <translation>Nie gestartet</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>Startet</translation>
    </message>
    <message>
        <source>Stopping</source>
        <translation>Stoppt</translation>
    </message>
    <message>
        <source>PRODUCTION</source>
        <translation>PRODUKTION</translation>
    </message>
    <message>
        <source>TEST</source>
        <translation>TEST</translation>
    </message>
    <message>
        <source>DEVELOPMENT</source>
        <translation>ENTWICKLUNG</translation>
    </message>
    <message>
        <source>at position %1</source>
        <translation>an Position %1</translation>
    </message>
    <message>
        <source>retry in %1</source>
        <translation>neuer Versuch in %1</translation>
    </message>
    <message>
        <source>Not compared yet</source>
        <translation>Noch nicht verglichen</translation>
    </message>
    <message>
        <source>Compared %1: equal in a sample</source>
        <translation>Vergleich %1: Stichprobe gleich</translation>
    </message>
    <message>
        <source>Compared %1: equal</source>
        <translation>Vergleich %1: gleich</translation>
    </message>
    <message>
        <source>Compared %1: 1 row differs</source>
        <translation>Vergleich %1: 1 Zeile weicht ab</translation>
    </message>
    <message>
        <source>Compared %1: %L2 rows differ</source>
        <translation>Vergleich %1: %L2 Zeilen weichen ab</translation>
    </message>
    <message>
        <source>%L1 in quarantine</source>
        <translation>%L1 in Quarantäne</translation>
    </message>
    <message>
        <source>Initial load</source>
        <translation>Erstladung</translation>
    </message>
    <message>
        <source>Initial load of %1</source>
        <translation>Erstladung von %1</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1 %</translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation>noch %1</translation>
    </message>
</context>
<context>
    <name>CardsScreen</name>
    <message>
        <source>Processes</source>
        <translation>Prozesse</translation>
    </message>
</context>
<context>
    <name>CollisionsTab</name>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>LSN</source>
        <translation>LSN</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>Schlüssel</translation>
    </message>
    <message>
        <source>Collision</source>
        <translation>Kollision</translation>
    </message>
    <message>
        <source>Resolution</source>
        <translation>Auflösung</translation>
    </message>
    <message>
        <source>Resolved collisions</source>
        <translation>Aufgelöste Kollisionen</translation>
    </message>
    <message>
        <source>No collision has been resolved.</source>
        <translation>Es wurde keine Kollision aufgelöst.</translation>
    </message>
    <message>
        <source>Changes that did not fit the target, and what was done with them. Newest first.</source>
        <translation>Änderungen, die nicht zum Ziel passten, und was mit ihnen geschah. Neueste zuerst.</translation>
    </message>
</context>
<context>
    <name>CompareRepairDialog</name>
    <message>
        <source>Repair</source>
        <translation>Reparieren</translation>
    </message>
    <message>
        <source>Repair the target of %1</source>
        <translation>Ziel von %1 reparieren</translation>
    </message>
    <message>
        <source>Each row is checked again and read anew from the source. The repaired rows are then compared.</source>
        <translation>Jede Zeile wird erneut geprüft und neu aus der Quelle gelesen. Danach werden die reparierten Zeilen verglichen.</translation>
    </message>
    <message>
        <source>Also &amp;delete the rows that only the target has (%L1)</source>
        <translation>Auch Zeilen &amp;löschen, die nur das Ziel hat (%L1)</translation>
    </message>
    <message>
        <source>The source has no copy of them, so this cannot be undone.</source>
        <translation>Die Quelle hat keine Kopie davon; dies lässt sich nicht rückgängig machen.</translation>
    </message>
    <message>
        <source>&amp;Repair</source>
        <translation>&amp;Reparieren</translation>
    </message>
    <message>
        <source>Left out until they are compared to their end with the task&apos;s present settings: %1.</source>
        <translation>Ausgelassen, bis sie mit den aktuellen Einstellungen der Aufgabe vollständig verglichen sind: %1.</translation>
    </message>
    <message>
        <source>Left out because the task&apos;s key is not unique in them: %1.</source>
        <translation>Ausgelassen, weil der Schlüssel der Aufgabe darin nicht eindeutig ist: %1.</translation>
    </message>
    <message>
        <source>Only a sample was compared. Differences outside it are not repaired.</source>
        <translation>Nur eine Stichprobe wurde verglichen. Abweichungen außerhalb davon werden nicht repariert.</translation>
    </message>
    <message>
        <source>Some differences are unsettled. Rows that were merely in flight are left alone.</source>
        <translation>Einige Abweichungen sind vorläufig. Zeilen, die nur unterwegs waren, bleiben unberührt.</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Update</source>
        <translation>Ändern</translation>
    </message>
    <message>
        <source>Insert</source>
        <translation>Einfügen</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>The rows that the repair changes</source>
        <translation>Die Zeilen, die die Reparatur ändert</translation>
    </message>
    <message>
        <source>None of the ticked tables can be repaired.</source>
        <translation>Keine der ausgewählten Tabellen kann repariert werden.</translation>
    </message>
    <message>
        <source>Rows to update: %L1. To insert: %L2. To delete: %L3.</source>
        <translation>Zu ändernde Zeilen: %L1. Einzufügen: %L2. Zu löschen: %L3.</translation>
    </message>
    <message>
        <source>A repair needs the capture and the apply running. Not running: %1.</source>
        <translation>Für eine Reparatur müssen Capture und Apply laufen. Läuft nicht: %1.</translation>
    </message>
</context>
<context>
    <name>CompareRunDialog</name>
    <message>
        <source>Run the task %1</source>
        <translation>Aufgabe %1 starten</translation>
    </message>
    <message>
        <source>Compare all tables of the task</source>
        <translation>Alle Tabellen der Aufgabe vergleichen</translation>
    </message>
    <message>
        <source>Compare the ticked tables (%L1)</source>
        <translation>Ausgewählte Tabellen vergleichen (%L1)</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Starten</translation>
    </message>
    <message>
        <source>&amp;Resume</source>
        <translation>&amp;Fortsetzen</translation>
    </message>
    <message>
        <source>Goes on after the last finished chunk.</source>
        <translation>Fährt nach dem letzten fertigen Block fort.</translation>
    </message>
    <message>
        <source>&amp;Full</source>
        <translation>&amp;Vollständig</translation>
    </message>
    <message>
        <source>Reads every row from the beginning, and replaces the earlier results.</source>
        <translation>Liest alle Zeilen von Anfang an und ersetzt die bisherigen Ergebnisse.</translation>
    </message>
    <message>
        <source>&amp;Incremental</source>
        <translation>&amp;Inkrementell</translation>
    </message>
    <message>
        <source>Compares only the rows that changed in the source since the last run, and those that differed. It cannot notice a change made directly in the target.</source>
        <translation>Vergleicht nur die Zeilen, die sich seit dem letzten Lauf in der Quelle geändert haben oder abwichen. Direkte Änderungen im Ziel werden nicht erkannt.</translation>
    </message>
    <message>
        <source>Every apply</source>
        <translation>Jedes Apply</translation>
    </message>
    <message>
        <source>&amp;Target:</source>
        <translation>&amp;Ziel:</translation>
    </message>
    <message>
        <source>Not running: %1. Rows in flight cannot be ruled out, so differences will be labelled as unsettled.</source>
        <translation>Läuft nicht: %1. Zeilen können noch unterwegs sein; Abweichungen werden daher als vorläufig gekennzeichnet.</translation>
    </message>
</context>
<context>
    <name>CompareText</name>
    <message>
        <source>CSV files (*.csv)</source>
        <translation>CSV-Dateien (*.csv)</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Läuft</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>Gestoppt</translation>
    </message>
    <message>
        <source>The run has failed</source>
        <translation>Der Lauf ist fehlgeschlagen</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Fertig</translation>
    </message>
    <message>
        <source>Not run yet</source>
        <translation>Nie gestartet</translation>
    </message>
    <message>
        <source>Not compared</source>
        <translation>Nicht verglichen</translation>
    </message>
    <message>
        <source>Unfinished</source>
        <translation>Unvollständig</translation>
    </message>
    <message>
        <source>Different</source>
        <translation>Ungleich</translation>
    </message>
    <message>
        <source>Equal</source>
        <translation>Gleich</translation>
    </message>
    <message>
        <source>sample</source>
        <translation>Stichprobe</translation>
    </message>
    <message>
        <source>unsettled</source>
        <translation>vorläufig</translation>
    </message>
    <message>
        <source>outdated</source>
        <translation>veraltet</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Abweichend</translation>
    </message>
    <message>
        <source>Missed</source>
        <translation>Fehlend</translation>
    </message>
    <message>
        <source>Extra</source>
        <translation>Überzählig</translation>
    </message>
    <message>
        <source>Both sides have the row, with different values.</source>
        <translation>Beide Seiten haben die Zeile, mit verschiedenen Werten.</translation>
    </message>
    <message>
        <source>Only the source has the row.</source>
        <translation>Nur die Quelle hat die Zeile.</translation>
    </message>
    <message>
        <source>Only the target has the row.</source>
        <translation>Nur das Ziel hat die Zeile.</translation>
    </message>
    <message>
        <source>The table is not compared to its end, so more rows may differ.</source>
        <translation>Die Tabelle ist nicht vollständig verglichen; weitere Zeilen können abweichen.</translation>
    </message>
    <message>
        <source>Only a sample of the rows was compared, so more rows may differ.</source>
        <translation>Nur eine Stichprobe wurde verglichen; weitere Zeilen können abweichen.</translation>
    </message>
    <message>
        <source>The differences are unsettled: a process was not running, so they may be rows in flight.</source>
        <translation>Die Abweichungen sind vorläufig: Ein Prozess lief nicht, die Zeilen können also noch unterwegs sein.</translation>
    </message>
    <message>
        <source>The task has been edited since this result.</source>
        <translation>Die Aufgabe wurde seit diesem Ergebnis geändert.</translation>
    </message>
    <message>
        <source>1 row differs</source>
        <translation>1 Zeile weicht ab</translation>
    </message>
    <message>
        <source>%L1 rows differ</source>
        <translation>%L1 Zeilen weichen ab</translation>
    </message>
    <message>
        <source>No table is compared</source>
        <translation>Keine Tabelle ist verglichen</translation>
    </message>
    <message>
        <source>No differences, but not every table is compared</source>
        <translation>Keine Abweichungen, aber nicht alle Tabellen sind verglichen</translation>
    </message>
    <message>
        <source>Tables completed: %L1 of %L2</source>
        <translation>Fertige Tabellen: %L1 von %L2</translation>
    </message>
    <message>
        <source>Samples %1% of the rows</source>
        <translation>Stichprobe von %1 % der Zeilen</translation>
    </message>
    <message>
        <source>Only where %1</source>
        <translation>Nur wo %1</translation>
    </message>
    <message>
        <source>Last compared %1</source>
        <translation>Letzter Vergleich %1</translation>
    </message>
    <message>
        <source>Next run %1</source>
        <translation>Nächster Lauf %1</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>Wird gestartet…</translation>
    </message>
    <message>
        <source>Waiting for the apply to catch up</source>
        <translation>Wartet, bis das Apply aufgeholt hat</translation>
    </message>
    <message>
        <source>Ruling out rows in flight in %1</source>
        <translation>Prüft, ob Zeilen von %1 noch unterwegs sind</translation>
    </message>
    <message>
        <source>Repairing %1</source>
        <translation>%1 wird repariert</translation>
    </message>
    <message>
        <source>Comparing %1</source>
        <translation>%1 wird verglichen</translation>
    </message>
    <message>
        <source>%1% done</source>
        <translation>%1 % fertig</translation>
    </message>
    <message>
        <source>%L1 chunks a second</source>
        <translation>%L1 Blöcke pro Sekunde</translation>
    </message>
    <message>
        <source>about %1 left</source>
        <translation>noch etwa %1</translation>
    </message>
    <message>
        <source>Apply %1</source>
        <translation>Apply %1</translation>
    </message>
    <message>
        <source>Caution</source>
        <translation>Achtung</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Progress of the run</source>
        <translation>Fortschritt des Laufs</translation>
    </message>
</context>
<context>
    <name>CutoverDialog</name>
    <message>
        <source>Cut over: %1</source>
        <translation>Umschalten: %1</translation>
    </message>
    <message>
        <source>Makes the target ready for the applications&apos; writes: waits until it has all changes, then moves its sequences past the source&apos;s. Stop the applications first.</source>
        <translation>Bereitet das Ziel auf die Schreibzugriffe der Anwendungen vor: wartet, bis es alle Änderungen hat, und setzt dann seine Sequenzen über die der Quelle. Stoppen Sie zuerst die Anwendungen.</translation>
    </message>
    <message>
        <source>Sequences</source>
        <translation>Sequenzen</translation>
    </message>
    <message>
        <source>What the target lacks</source>
        <translation>Was im Ziel fehlt</translation>
    </message>
    <message>
        <source>The target&apos;s sequences are moved forward. No row is changed, and replication keeps running, but the apply no longer starts by itself.</source>
        <translation>Die Sequenzen des Ziels werden vorgestellt. Keine Zeile wird geändert, und die Replikation läuft weiter, aber das Apply startet nicht mehr von selbst.</translation>
    </message>
    <message>
        <source>Cut over</source>
        <translation>Umschalten</translation>
    </message>
    <message>
        <source>stays</source>
        <translation>bleibt</translation>
    </message>
    <message>
        <source>Waiting for the apply, and watching the source for writes…</source>
        <translation>Wartet auf das Apply und achtet auf Schreibzugriffe in der Quelle…</translation>
    </message>
    <message>
        <source>Nothing is in the way. This is a preview; nothing has been changed.</source>
        <translation>Nichts steht im Weg. Dies ist eine Vorschau; nichts wurde geändert.</translation>
    </message>
    <message>
        <source>None was found.</source>
        <translation>Nichts gefunden.</translation>
    </message>
    <message>
        <source>Cutting over…</source>
        <translation>Wird umgeschaltet…</translation>
    </message>
    <message>
        <source>The cutover is done, and replication keeps running. Next, create what the target lacks and point the applications at it. Once the source is no longer needed, delete the apply and the capture, so that it keeps no log for them.</source>
        <translation>Die Umschaltung ist fertig, und die Replikation läuft weiter. Legen Sie nun an, was im Ziel fehlt, und stellen Sie die Anwendungen darauf um. Sobald die Quelle nicht mehr gebraucht wird, löschen Sie Apply und Capture, damit sie kein Log mehr dafür vorhält.</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>Vorschau</translation>
    </message>
    <message>
        <source>Obstacles</source>
        <translation>Hindernisse</translation>
    </message>
    <message>
        <source>Cut over &amp;despite these obstacles</source>
        <translation>&amp;Trotz dieser Hindernisse umschalten</translation>
    </message>
    <message>
        <source>Preview again</source>
        <translation>Neue Vorschau</translation>
    </message>
    <message>
        <source>Sequence</source>
        <translation>Sequenz</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>To</source>
        <translation>Auf</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Cut over…</source>
        <translation>Umschalten…</translation>
    </message>
</context>
<context>
    <name>DetailParts</name>
    <message>
        <source>Inserts</source>
        <translation>Inserts</translation>
    </message>
    <message>
        <source>Updates</source>
        <translation>Updates</translation>
    </message>
    <message>
        <source>Deletes</source>
        <translation>Deletes</translation>
    </message>
    <message>
        <source>Truncates</source>
        <translation>Truncates</translation>
    </message>
    <message>
        <source>DDL</source>
        <translation>DDL</translation>
    </message>
    <message>
        <source>Loaded</source>
        <translation>Geladen</translation>
    </message>
    <message>
        <source>%L1 inserted</source>
        <translation>%L1 eingefügt</translation>
    </message>
    <message>
        <source>%L1 updated</source>
        <translation>%L1 geändert</translation>
    </message>
    <message>
        <source>%L1 deleted</source>
        <translation>%L1 gelöscht</translation>
    </message>
    <message>
        <source>%L1 truncated</source>
        <translation>%L1 geleert</translation>
    </message>
    <message>
        <source>%L1 DDL</source>
        <translation>%L1 DDL</translation>
    </message>
    <message>
        <source>%L1 loaded</source>
        <translation>%L1 geladen</translation>
    </message>
</context>
<context>
    <name>DetailsDialog</name>
    <message>
        <source>Fix…</source>
        <translation>Beheben…</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>Übersicht</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>Tabellen</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Protokoll</translation>
    </message>
    <message>
        <source>Trail</source>
        <translation>Trail</translation>
    </message>
    <message>
        <source>Collisions</source>
        <translation>Kollisionen</translation>
    </message>
    <message>
        <source>History</source>
        <translation>Verlauf</translation>
    </message>
    <message>
        <source>Reset…</source>
        <translation>Zurücksetzen…</translation>
    </message>
    <message>
        <source>Reload tables…</source>
        <translation>Neu laden…</translation>
    </message>
    <message>
        <source>Resynchronise…</source>
        <translation>Resynchronisieren…</translation>
    </message>
    <message>
        <source>Cut over…</source>
        <translation>Umschalten…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>Wird gestartet…</translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>Wird gestoppt…</translation>
    </message>
    <message>
        <source>Quarantine (%L1)</source>
        <translation>Quarantäne (%L1)</translation>
    </message>
    <message>
        <source>Quarantine</source>
        <translation>Quarantäne</translation>
    </message>
    <message>
        <source>Failure</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Starten</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stoppen</translation>
    </message>
</context>
<context>
    <name>FixDialog</name>
    <message>
        <source>Fix: %1</source>
        <translation>Beheben: %1</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>It is running again.</source>
        <translation>Der Prozess läuft wieder.</translation>
    </message>
    <message>
        <source>It is stopped, and has no failure.</source>
        <translation>Der Prozess ist gestoppt und hat keinen Fehler.</translation>
    </message>
    <message>
        <source>Looking for ways out…</source>
        <translation>Auswege werden gesucht…</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>Wird geprüft…</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>In Arbeit…</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>Befunde</translation>
    </message>
    <message>
        <source>Compare with the source…</source>
        <translation>Mit der Quelle vergleichen…</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>Erneut prüfen</translation>
    </message>
</context>
<context>
    <name>FixText</name>
    <message>
        <source>The database cannot be reached</source>
        <translation>Die Datenbank ist nicht erreichbar</translation>
    </message>
    <message>
        <source>The login was refused</source>
        <translation>Die Anmeldung wurde abgelehnt</translation>
    </message>
    <message>
        <source>A right is missing</source>
        <translation>Ein Recht fehlt</translation>
    </message>
    <message>
        <source>The database is not prepared</source>
        <translation>Die Datenbank ist nicht vorbereitet</translation>
    </message>
    <message>
        <source>A lock was not granted in time</source>
        <translation>Eine Sperre wurde nicht rechtzeitig gewährt</translation>
    </message>
    <message>
        <source>The target has a row with this key already</source>
        <translation>Das Ziel hat schon eine Zeile mit diesem Schlüssel</translation>
    </message>
    <message>
        <source>The target lacks the row</source>
        <translation>Die Zeile fehlt im Ziel</translation>
    </message>
    <message>
        <source>A table is missing</source>
        <translation>Eine Tabelle fehlt</translation>
    </message>
    <message>
        <source>A column is missing</source>
        <translation>Eine Spalte fehlt</translation>
    </message>
    <message>
        <source>A value was refused</source>
        <translation>Ein Wert wurde abgelehnt</translation>
    </message>
    <message>
        <source>A foreign key forbids the change</source>
        <translation>Ein Fremdschlüssel verbietet die Änderung</translation>
    </message>
    <message>
        <source>A trigger refused the change</source>
        <translation>Ein Trigger hat die Änderung abgelehnt</translation>
    </message>
    <message>
        <source>Another writer moved the checkpoint</source>
        <translation>Ein anderer Prozess hat den Checkpoint verschoben</translation>
    </message>
    <message>
        <source>The source&apos;s log has a gap</source>
        <translation>Das Log der Quelle hat eine Lücke</translation>
    </message>
    <message>
        <source>The trail is damaged</source>
        <translation>Der Trail ist beschädigt</translation>
    </message>
    <message>
        <source>A part of the trail is missing</source>
        <translation>Ein Teil des Trails fehlt</translation>
    </message>
    <message>
        <source>The disk refused</source>
        <translation>Der Zugriff auf den Datenträger ist fehlgeschlagen</translation>
    </message>
    <message>
        <source>Twintrail cannot carry this</source>
        <translation>Twintrail kann dies nicht übertragen</translation>
    </message>
    <message>
        <source>The database reported an error</source>
        <translation>Die Datenbank hat einen Fehler gemeldet</translation>
    </message>
    <message>
        <source>The process has failed</source>
        <translation>Der Prozess ist fehlgeschlagen</translation>
    </message>
    <message>
        <source>Add the column…</source>
        <translation>Spalte hinzufügen…</translation>
    </message>
    <message>
        <source>The target gets: %1. The rows that it has take the constant default, or NULL.</source>
        <translation>Das Ziel erhält: %1. Vorhandene Zeilen bekommen den konstanten Standardwert oder NULL.</translation>
    </message>
    <message>
        <source>Widen the column…</source>
        <translation>Spalte erweitern…</translation>
    </message>
    <message>
        <source>Widened in the target: %1. The table may be locked and rewritten meanwhile.</source>
        <translation>Im Ziel erweitert: %1. Die Tabelle kann dabei gesperrt und neu geschrieben werden.</translation>
    </message>
    <message>
        <source>Create the table and load it…</source>
        <translation>Tabelle anlegen und laden…</translation>
    </message>
    <message>
        <source>The whole table is read from the source.</source>
        <translation>Die ganze Tabelle wird aus der Quelle gelesen.</translation>
    </message>
    <message>
        <source>Prepare the database…</source>
        <translation>Datenbank vorbereiten…</translation>
    </message>
    <message>
        <source>Twintrail&apos;s own objects are installed.</source>
        <translation>Die eigenen Objekte von Twintrail werden installiert.</translation>
    </message>
    <message>
        <source>Check the rights and prerequisites</source>
        <translation>Rechte und Voraussetzungen prüfen</translation>
    </message>
    <message>
        <source>Each finding comes with its fix.</source>
        <translation>Zu jedem Befund wird die Abhilfe genannt.</translation>
    </message>
    <message>
        <source>Run it again</source>
        <translation>Erneut starten</translation>
    </message>
    <message>
        <source>For when you have mended the cause yourself.</source>
        <translation>Wenn Sie die Ursache selbst behoben haben.</translation>
    </message>
    <message>
        <source>Change its settings…</source>
        <translation>Einstellungen ändern…</translation>
    </message>
    <message>
        <source>The connection, the tables or the rules. Then run it again.</source>
        <translation>Die Verbindung, die Tabellen oder die Regeln. Starten Sie danach erneut.</translation>
    </message>
    <message>
        <source>Quarantine the row, this once…</source>
        <translation>Zeile einmalig in Quarantäne stellen…</translation>
    </message>
    <message>
        <source>The target lacks this transaction&apos;s refused changes, and later ones of those rows, until you retry them.</source>
        <translation>Dem Ziel fehlen die abgelehnten Änderungen dieser Transaktion und spätere an diesen Zeilen, bis Sie sie wiederholen.</translation>
    </message>
    <message>
        <source>Take the source&apos;s row, this once…</source>
        <translation>Einmalig die Zeile der Quelle nehmen…</translation>
    </message>
    <message>
        <source>The target&apos;s own version of each colliding row of this transaction is lost.</source>
        <translation>Von jeder kollidierenden Zeile dieser Transaktion geht die Fassung des Ziels verloren.</translation>
    </message>
    <message>
        <source>Keep triggers and foreign keys quiet…</source>
        <translation>Trigger und Fremdschlüssel unterdrücken…</translation>
    </message>
    <message>
        <source>From now on the target&apos;s triggers and foreign keys neither check nor act on replicated rows.</source>
        <translation>Ab jetzt prüfen die Trigger und Fremdschlüssel des Ziels replizierte Zeilen nicht mehr und reagieren nicht auf sie.</translation>
    </message>
    <message>
        <source>Resynchronise the table…</source>
        <translation>Tabelle resynchronisieren…</translation>
    </message>
    <message>
        <source>Each row that differs is overwritten, and rows that only the target has may be deleted.</source>
        <translation>Jede abweichende Zeile wird überschrieben; Zeilen, die nur das Ziel hat, können gelöscht werden.</translation>
    </message>
    <message>
        <source>Resynchronise all tables…</source>
        <translation>Alle Tabellen resynchronisieren…</translation>
    </message>
    <message>
        <source>It goes on from the present. Each row that differs is overwritten, and rows that only a target has may be deleted.</source>
        <translation>Es geht ab jetzt weiter. Jede abweichende Zeile wird überschrieben; Zeilen, die nur ein Ziel hat, können gelöscht werden.</translation>
    </message>
    <message>
        <source>Load all tables again…</source>
        <translation>Alle Tabellen neu laden…</translation>
    </message>
    <message>
        <source>It goes on from the present. The target&apos;s tables are emptied first, so rows that only they have are lost.</source>
        <translation>Es geht ab jetzt weiter. Die Tabellen des Ziels werden zuerst geleert; Zeilen, die nur dort stehen, gehen verloren.</translation>
    </message>
    <message>
        <source>Leave the column out by a rule…</source>
        <translation>Spalte per Regel auslassen…</translation>
    </message>
    <message>
        <source>The target gets no values of: %1.</source>
        <translation>Das Ziel erhält keine Werte von: %1.</translation>
    </message>
    <message>
        <source>Leave the table out by a rule…</source>
        <translation>Tabelle per Regel auslassen…</translation>
    </message>
    <message>
        <source>The target gets no more changes of this table.</source>
        <translation>Das Ziel erhält keine Änderungen dieser Tabelle mehr.</translation>
    </message>
    <message>
        <source>Skip the statement…</source>
        <translation>Anweisung überspringen…</translation>
    </message>
    <message>
        <source>The target never gets this schema change. The rest of the transaction is applied.</source>
        <translation>Das Ziel erhält diese Schemaänderung nie. Der Rest der Transaktion wird angewendet.</translation>
    </message>
    <message>
        <source>Skip the transaction…</source>
        <translation>Transaktion überspringen…</translation>
    </message>
    <message>
        <source>The target never gets any change of this transaction, in any table.</source>
        <translation>Das Ziel erhält keine einzige Änderung dieser Transaktion, in keiner Tabelle.</translation>
    </message>
    <message>
        <source>Reset the position…</source>
        <translation>Position zurücksetzen…</translation>
    </message>
    <message>
        <source>The target never gets the changes before the new position.</source>
        <translation>Das Ziel erhält die Änderungen vor der neuen Position nie.</translation>
    </message>
    <message>
        <source>Loses nothing</source>
        <translation>Ohne Verlust</translation>
    </message>
    <message>
        <source>Holds rows back</source>
        <translation>Hält Zeilen zurück</translation>
    </message>
    <message>
        <source>Overrides the target</source>
        <translation>Überschreibt das Ziel</translation>
    </message>
    <message>
        <source>Loses changes</source>
        <translation>Verliert Änderungen</translation>
    </message>
</context>
<context>
    <name>Format</name>
    <message>
        <source>%1k</source>
        <comment>thousands</comment>
        <translation>%1k</translation>
    </message>
    <message>
        <source>%1M</source>
        <comment>millions</comment>
        <translation>%1M</translation>
    </message>
    <message>
        <source>%1G</source>
        <comment>billions</comment>
        <translation>%1G</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 min</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 h %2 min</translation>
    </message>
    <message>
        <source>%1 d %2 h</source>
        <translation>%1 d %2 h</translation>
    </message>
</context>
<context>
    <name>HistoryTab</name>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>Aktion</translation>
    </message>
    <message>
        <source>What it did</source>
        <translation>Wirkung</translation>
    </message>
    <message>
        <source>History</source>
        <translation>Verlauf</translation>
    </message>
    <message>
        <source>It has not been reset or mended.</source>
        <translation>Der Prozess wurde weder zurückgesetzt noch repariert.</translation>
    </message>
    <message>
        <source>Resets, fixes, reloads and cutovers. Newest first.</source>
        <translation>Zurücksetzen, Beheben, Neuladen und Umschalten. Neueste zuerst.</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>Zurücksetzen</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>Beheben</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>Neu laden</translation>
    </message>
    <message>
        <source>Resynchronise</source>
        <translation>Resynchronisieren</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>Verwerfen</translation>
    </message>
    <message>
        <source>Cut over</source>
        <translation>Umschalten</translation>
    </message>
    <message>
        <source>%1 (%L2 times)</source>
        <translation>%1 (%L2-mal)</translation>
    </message>
</context>
<context>
    <name>JsonView</name>
    <message>
        <source>The command as JSON</source>
        <translation>Der Befehl als JSON</translation>
    </message>
    <message>
        <source>The REST API takes this as it is. Secrets are masked.</source>
        <translation>Die REST-API nimmt dies unverändert an. Geheimnisse sind maskiert.</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>ListTab</name>
    <message>
        <source>Search</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>Search…</source>
        <translation>Suchen…</translation>
    </message>
    <message>
        <source>The selected entry</source>
        <translation>Der gewählte Eintrag</translation>
    </message>
    <message>
        <source>Select an entry to read all of it.</source>
        <translation>Wählen Sie einen Eintrag, um ihn ganz zu lesen.</translation>
    </message>
</context>
<context>
    <name>LogTab</name>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>Stufe</translation>
    </message>
    <message>
        <source>Entry</source>
        <translation>Eintrag</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Protokoll</translation>
    </message>
    <message>
        <source>Nothing has been logged.</source>
        <translation>Es wurde nichts protokolliert.</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>Warnung</translation>
    </message>
    <message>
        <source>Info</source>
        <translation>Info</translation>
    </message>
    <message>
        <source>Warnings and errors only</source>
        <translation>Nur Warnungen und Fehler</translation>
    </message>
</context>
<context>
    <name>OverviewTab</name>
    <message>
        <source>Period</source>
        <translation>Zeitraum</translation>
    </message>
    <message>
        <source>Last 5 minutes</source>
        <translation>Letzte 5 Minuten</translation>
    </message>
    <message>
        <source>Last hour</source>
        <translation>Letzte Stunde</translation>
    </message>
    <message>
        <source>Last 6 hours</source>
        <translation>Letzte 6 Stunden</translation>
    </message>
    <message>
        <source>Last 24 hours</source>
        <translation>Letzte 24 Stunden</translation>
    </message>
    <message>
        <source>Over time</source>
        <translation>Zeitverlauf</translation>
    </message>
    <message>
        <source>Positions</source>
        <translation>Positionen</translation>
    </message>
    <message>
        <source>Began at</source>
        <translation>Begonnen bei</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>Checkpoint</translation>
    </message>
    <message>
        <source>Newest seen</source>
        <translation>Zuletzt gesehen</translation>
    </message>
    <message>
        <source>Lag</source>
        <translation>Verzug</translation>
    </message>
    <message>
        <source>Trail on disk</source>
        <translation>Trail-Größe</translation>
    </message>
    <message>
        <source>Source holds</source>
        <translation>Quelle hält</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>Zähler</translation>
    </message>
    <message>
        <source>Since this run began</source>
        <translation>Seit Beginn dieses Laufs</translation>
    </message>
    <message>
        <source>Inserts</source>
        <translation>Inserts</translation>
    </message>
    <message>
        <source>Updates</source>
        <translation>Updates</translation>
    </message>
    <message>
        <source>Deletes</source>
        <translation>Deletes</translation>
    </message>
    <message>
        <source>Schema changes</source>
        <translation>Schemaänderungen</translation>
    </message>
    <message>
        <source>Loaded tables</source>
        <translation>Geladene Tabellen</translation>
    </message>
    <message>
        <source>Loaded rows</source>
        <translation>Geladene Zeilen</translation>
    </message>
    <message>
        <source>Resolved collisions</source>
        <translation>Aufgelöste Kollisionen</translation>
    </message>
    <message>
        <source>Over all runs</source>
        <translation>Über alle Läufe</translation>
    </message>
    <message>
        <source>In quarantine</source>
        <translation>In Quarantäne</translation>
    </message>
    <message>
        <source>At present</source>
        <translation>Derzeit</translation>
    </message>
    <message>
        <source>Awaiting a re-read</source>
        <translation>Neu zu lesen</translation>
    </message>
    <message>
        <source>Where the time goes</source>
        <translation>Wo die Zeit bleibt</translation>
    </message>
    <message>
        <source>Processing</source>
        <translation>Verarbeiten</translation>
    </message>
    <message>
        <source>Loading</source>
        <translation>Laden</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Warten</translation>
    </message>
    <message>
        <source>Rows a second</source>
        <translation>Zeilen pro Sekunde</translation>
    </message>
</context>
<context>
    <name>OverwriteText</name>
    <message>
        <source>Changed meanwhile</source>
        <translation>Inzwischen geändert</translation>
    </message>
    <message>
        <source>Overwrite</source>
        <translation>Überschreiben</translation>
    </message>
    <message>
        <source>%1 (removed)</source>
        <translation>%1 (entfernt)</translation>
    </message>
    <message>
        <source>Nothing was saved.</source>
        <translation>Nichts wurde gespeichert.</translation>
    </message>
    <message>
        <source>And %L1 more.</source>
        <translation>Und %L1 weitere.</translation>
    </message>
    <message>
        <source>Since this form was filled, these settings were stored from elsewhere, and saving would overwrite them:

%1

Cancel saves nothing, and keeps what you have entered.</source>
        <translation>Seit dieses Formular gefüllt wurde, sind diese Einstellungen von anderer Stelle gespeichert worden. Speichern würde sie überschreiben:

%1

Abbrechen speichert nichts und behält Ihre Eingaben.</translation>
    </message>
</context>
<context>
    <name>Parameter</name>
    <message>
        <source>A port, for this machine only; or HOST:PORT, which needs a certificate and its key.</source>
        <translation>Ein Port, nur für diesen Rechner; oder HOST:PORT, wofür ein Zertifikat und sein Schlüssel nötig sind.</translation>
    </message>
    <message>
        <source>For HTTPS: a PEM file with the certificate, then any intermediate ones.</source>
        <translation>Für HTTPS: eine PEM-Datei mit dem Zertifikat, gefolgt von etwaigen Zwischenzertifikaten.</translation>
    </message>
    <message>
        <source>A PEM file with its key, without a passphrase.</source>
        <translation>Eine PEM-Datei mit dem zugehörigen Schlüssel, ohne Passphrase.</translation>
    </message>
    <message>
        <source>A user with the right to run the fix. This login is used once, and is not stored.</source>
        <translation>Ein Benutzer mit dem Recht, die Abhilfe auszuführen. Diese Anmeldung wird einmal verwendet und nicht gespeichert.</translation>
    </message>
    <message>
        <source>Administrator</source>
        <translation>Administrator</translation>
    </message>
    <message>
        <source>That user&apos;s password.</source>
        <translation>Das Passwort dieses Benutzers.</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>Passwort</translation>
    </message>
    <message>
        <source>The kind of database.</source>
        <translation>Die Art der Datenbank.</translation>
    </message>
    <message>
        <source>Database type</source>
        <translation>Datenbanktyp</translation>
    </message>
    <message>
        <source>A connection URI, such as postgresql://user@host:5432/shop or sqlite:shop.db. It is taken apart into the other parameters, and those given beside it win.</source>
        <translation>Eine Verbindungs-URI wie postgresql://user@host:5432/shop oder sqlite:shop.db. Sie wird in die übrigen Parameter zerlegt; zusätzlich angegebene haben Vorrang.</translation>
    </message>
    <message>
        <source>Connection URL</source>
        <translation>Verbindungs-URL</translation>
    </message>
    <message>
        <source>The host&apos;s name or address, or the folder of a Unix socket.</source>
        <translation>Name oder Adresse des Hosts oder der Ordner eines Unix-Sockets.</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>Server</translation>
    </message>
    <message>
        <source>The server&apos;s port, if it is not the usual one.</source>
        <translation>Der Port des Servers, falls es nicht der übliche ist.</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>Port</translation>
    </message>
    <message>
        <source>The database; for SQLite its file.</source>
        <translation>Die Datenbank; bei SQLite ihre Datei.</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>Datenbank</translation>
    </message>
    <message>
        <source>The user to log in as.</source>
        <translation>Der Benutzer für die Anmeldung.</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Benutzer</translation>
    </message>
    <message>
        <source>The user&apos;s password. It is kept apart from the settings, and never shown or logged.</source>
        <translation>Das Passwort des Benutzers. Es wird getrennt von den Einstellungen aufbewahrt und nie angezeigt oder protokolliert.</translation>
    </message>
    <message>
        <source>A variable in the engine&apos;s environment that holds the password.</source>
        <translation>Eine Umgebungsvariable der Engine, die das Passwort enthält.</translation>
    </message>
    <message>
        <source>Password variable</source>
        <translation>Passwortvariable</translation>
    </message>
    <message>
        <source>A file whose first line is the password; read at each connection.</source>
        <translation>Eine Datei, deren erste Zeile das Passwort ist; sie wird bei jeder Verbindung gelesen.</translation>
    </message>
    <message>
        <source>Password file</source>
        <translation>Passwortdatei</translation>
    </message>
    <message>
        <source>Whether to use TLS, and how far to check the server&apos;s certificate.</source>
        <translation>Ob TLS verwendet und wie streng das Zertifikat des Servers geprüft wird.</translation>
    </message>
    <message>
        <source>TLS</source>
        <translation>TLS</translation>
    </message>
    <message>
        <source>The certificates of the authorities to trust.</source>
        <translation>Die Zertifikate der vertrauenswürdigen Zertifizierungsstellen.</translation>
    </message>
    <message>
        <source>Trusted certificates</source>
        <translation>CA-Zertifikate</translation>
    </message>
    <message>
        <source>A label for the database, shown with its processes.</source>
        <translation>Eine Kennzeichnung der Datenbank, die bei ihren Prozessen angezeigt wird.</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>Umgebung</translation>
    </message>
    <message>
        <source>Run on creation and whenever the engine starts.</source>
        <translation>Startet beim Anlegen und bei jedem Start der Engine.</translation>
    </message>
    <message>
        <source>Start automatically</source>
        <translation>Automatisch starten</translation>
    </message>
    <message>
        <source>How much the process logs. From 10 up the log holds row values.</source>
        <translation>Wie viel der Prozess protokolliert. Ab 10 enthält das Protokoll Zeilenwerte.</translation>
    </message>
    <message>
        <source>Debug level</source>
        <translation>Debug-Stufe</translation>
    </message>
    <message>
        <source>How often a failed process is run again. A lost connection is retried without limit; 0 turns both off.</source>
        <translation>Wie oft ein fehlgeschlagener Prozess neu gestartet wird. Bei Verbindungsverlust wird es unbegrenzt versucht; 0 schaltet beides ab.</translation>
    </message>
    <message>
        <source>Restart attempts</source>
        <translation>Neustartversuche</translation>
    </message>
    <message>
        <source>The pause before a failed process is run again.</source>
        <translation>Die Pause, bevor ein fehlgeschlagener Prozess neu gestartet wird.</translation>
    </message>
    <message>
        <source>Restart delay</source>
        <translation>Pause vor Neustart</translation>
    </message>
    <message>
        <source>The capture&apos;s name, which is also that of its trail&apos;s folder.</source>
        <translation>Der Name des Captures und zugleich seines Trail-Ordners.</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>The tables whose changes are captured.</source>
        <translation>Die Tabellen, deren Änderungen erfasst werden.</translation>
    </message>
    <message>
        <source>DML include</source>
        <translation>DML einschließen</translation>
    </message>
    <message>
        <source>Tables to leave out of dmlinclude.</source>
        <translation>Tabellen, die von dmlinclude ausgenommen werden.</translation>
    </message>
    <message>
        <source>DML exclude</source>
        <translation>DML ausschließen</translation>
    </message>
    <message>
        <source>The tables whose existing rows are copied first, each once. :C (the default) creates a missing target table, :A only appends, :T truncates, :D deletes, :R drops and creates.</source>
        <translation>Die Tabellen, deren vorhandene Zeilen zuerst kopiert werden, jede einmal. :C (Standard) legt eine fehlende Zieltabelle an, :A hängt nur an, :T leert per TRUNCATE, :D per DELETE, :R entfernt die Tabelle und legt sie neu an.</translation>
    </message>
    <message>
        <source>Load include</source>
        <translation>Laden einschließen</translation>
    </message>
    <message>
        <source>Tables to leave out of loadinclude.</source>
        <translation>Tabellen, die von loadinclude ausgenommen werden.</translation>
    </message>
    <message>
        <source>Load exclude</source>
        <translation>Laden ausschließen</translation>
    </message>
    <message>
        <source>The most tables, or parts of one, that are read at the same time.</source>
        <translation>Wie viele Tabellen oder Teile einer Tabelle höchstens gleichzeitig gelesen werden.</translation>
    </message>
    <message>
        <source>Load threads</source>
        <translation>Lade-Threads</translation>
    </message>
    <message>
        <source>The most that a load, and a comparison, read from the source in a second. 0 is no limit.</source>
        <translation>Wie viel ein Ladevorgang und ein Vergleich höchstens pro Sekunde aus der Quelle lesen. 0 heißt unbegrenzt.</translation>
    </message>
    <message>
        <source>Read rate limit</source>
        <translation>Maximale Leserate</translation>
    </message>
    <message>
        <source>The size at which the next trail file begins.</source>
        <translation>Die Größe, bei der die nächste Trail-Datei beginnt.</translation>
    </message>
    <message>
        <source>Trail file size</source>
        <translation>Trail-Dateigröße</translation>
    </message>
    <message>
        <source>With more unapplied trail than this, the capture pauses between transactions.</source>
        <translation>Ist mehr Trail als dies noch nicht angewendet, pausiert das Capture zwischen Transaktionen.</translation>
    </message>
    <message>
        <source>Trail size limit</source>
        <translation>Maximale Trail-Größe</translation>
    </message>
    <message>
        <source>The capture whose trail is applied.</source>
        <translation>Das Capture, dessen Trail angewendet wird.</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>Capture</translation>
    </message>
    <message>
        <source>Where the first run begins: load (with the initial load, or a load of its own if that has left the trail), earliest (the oldest transaction in the trail), now, or an LSN.</source>
        <translation>Wo der erste Lauf beginnt: load (mit der Erstladung oder, wenn diese nicht mehr im Trail ist, mit einem eigenen Ladevorgang), earliest (die älteste Transaktion im Trail), now oder eine LSN.</translation>
    </message>
    <message>
        <source>Start at</source>
        <translation>Beginnen bei</translation>
    </message>
    <message>
        <source>0: each source transaction as it was. 1: several in one, order kept. 2: also one net change a row. auto: 2 where no trigger, foreign key or constraint could tell, else 1.</source>
        <translation>0: jede Quelltransaktion wie im Original. 1: mehrere in einer, in gleicher Reihenfolge. 2: zudem nur eine Nettoänderung pro Zeile. auto: 2, wo kein Trigger, Fremdschlüssel oder Constraint es bemerken könnte, sonst 1.</translation>
    </message>
    <message>
        <source>Batch mode</source>
        <translation>Batch-Modus</translation>
    </message>
    <message>
        <source>Bulk threshold</source>
        <translation>Bulk-Schwelle</translation>
    </message>
    <message>
        <source>Rows a commit in a load; 0 is a whole table.</source>
        <translation>Zeilen pro Commit beim Laden; 0 ist eine ganze Tabelle.</translation>
    </message>
    <message>
        <source>Rows a load commit</source>
        <translation>Zeilen pro Lade-Commit</translation>
    </message>
    <message>
        <source>1: the target&apos;s triggers and foreign keys stay quiet for this process. 0: they fire. auto: 1 if the user may, else 0 with a warning.</source>
        <translation>1: Trigger und Fremdschlüssel des Ziels werden für diesen Prozess unterdrückt. 0: Sie werden ausgelöst. auto: 1, wenn der Benutzer es darf, sonst 0 mit einer Warnung.</translation>
    </message>
    <message>
        <source>Quiet triggers</source>
        <translation>Trigger unterdrücken</translation>
    </message>
    <message>
        <source>Days to keep applied trail files; -1 for ever. A file goes only when every apply is past it.</source>
        <translation>Wie viele Tage angewendete Trail-Dateien aufbewahrt werden; -1 für immer. Eine Datei wird erst gelöscht, wenn jedes Apply sie hinter sich hat.</translation>
    </message>
    <message>
        <source>Days to keep the trail</source>
        <translation>Trail aufbewahren (Tage)</translation>
    </message>
    <message>
        <source>The percentage of each chunk&apos;s rows to compare. A result below 100 is labelled as a sample.</source>
        <translation>Wie viel Prozent der Zeilen jedes Blocks verglichen werden. Unter 100 wird das Ergebnis als Stichprobe gekennzeichnet.</translation>
    </message>
    <message>
        <source>Percentage</source>
        <translation>Prozentsatz</translation>
    </message>
    <message>
        <source>Rows a chunk. A stopped run goes on after its last finished chunk.</source>
        <translation>Zeilen pro Block. Ein gestoppter Lauf fährt nach seinem letzten fertigen Block fort.</translation>
    </message>
    <message>
        <source>Rows a chunk</source>
        <translation>Zeilen pro Block</translation>
    </message>
    <message>
        <source>The columns that identify a table&apos;s rows, as [schema.]table(column, ...).</source>
        <translation>Die Spalten, die die Zeilen einer Tabelle identifizieren, als [schema.]tabelle(spalte, ...).</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>Schlüssel</translation>
    </message>
    <message>
        <source>Columns to leave out, as masks [[schema.]table.]column.</source>
        <translation>Auszulassende Spalten, als Masken [[schema.]tabelle.]spalte.</translation>
    </message>
    <message>
        <source>Columns left out</source>
        <translation>Ausgelassene Spalten</translation>
    </message>
    <message>
        <source>Columns to leave out, by masks of their type in the source, such as bytea or timestamp%.</source>
        <translation>Auszulassende Spalten, nach Masken ihres Typs in der Quelle, etwa bytea oder timestamp%.</translation>
    </message>
    <message>
        <source>Types left out</source>
        <translation>Ausgelassene Typen</translation>
    </message>
    <message>
        <source>Wraps both sides of columns before comparing, in the target&apos;s SQL: email:lower, or orders.total:round({}, 2).</source>
        <translation>Wendet vor dem Vergleich auf beiden Seiten eine Funktion auf Spalten an, im SQL des Ziels: email:lower oder orders.total:round({}, 2).</translation>
    </message>
    <message>
        <source>Column functions</source>
        <translation>Spaltenfunktionen</translation>
    </message>
    <message>
        <source>As mapcols, by a mask of the source&apos;s type: char%:rtrim.</source>
        <translation>Wie mapcols, nach einer Maske des Typs in der Quelle: char%:rtrim.</translation>
    </message>
    <message>
        <source>Type functions</source>
        <translation>Typfunktionen</translation>
    </message>
    <message>
        <source>Compares only the rows for which this condition holds, in the target&apos;s names and SQL.</source>
        <translation>Vergleicht nur die Zeilen, für die diese Bedingung gilt, mit den Namen und im SQL des Ziels.</translation>
    </message>
    <message>
        <source>Condition</source>
        <translation>Bedingung</translation>
    </message>
    <message>
        <source>Minutes from one scheduled, incremental run to the next; 0 for none.</source>
        <translation>Minuten von einem geplanten inkrementellen Lauf zum nächsten; 0 für keinen.</translation>
    </message>
    <message>
        <source>Repeat every</source>
        <translation>Wiederholen alle</translation>
    </message>
    <message>
        <source>The local time of day of a daily incremental run, such as 02:30.</source>
        <translation>Die Ortszeit eines täglichen inkrementellen Laufs, etwa 02:30.</translation>
    </message>
    <message>
        <source>Daily at</source>
        <translation>Täglich um</translation>
    </message>
    <message>
        <source>The comparison task.</source>
        <translation>Die Vergleichsaufgabe.</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>Aufgabe</translation>
    </message>
    <message>
        <source>0 resumes a comparison, or is full if there is nothing to resume. 1 is full. 2 compares only the rows that have changed or that differed. 3 repairs the rows that differed.</source>
        <translation>0 setzt einen Vergleich fort oder vergleicht vollständig, wenn nichts fortzusetzen ist. 1 vergleicht vollständig. 2 vergleicht nur geänderte oder zuvor abweichende Zeilen. 3 repariert die abweichenden Zeilen.</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>Modus</translation>
    </message>
    <message>
        <source>The repair also deletes the rows that only the target has.</source>
        <translation>Die Reparatur löscht auch die Zeilen, die nur das Ziel hat.</translation>
    </message>
    <message>
        <source>Delete extra rows</source>
        <translation>Überzählige Zeilen löschen</translation>
    </message>
    <message>
        <source>Tables, by their names in the source.</source>
        <translation>Tabellen, mit ihren Namen in der Quelle.</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>Tabellen</translation>
    </message>
    <message>
        <source>Only incidents of this severity and above.</source>
        <translation>Nur Vorfälle ab diesem Schweregrad.</translation>
    </message>
    <message>
        <source>Severity</source>
        <translation>Schweregrad</translation>
    </message>
    <message>
        <source>The channels to tell of its incidents, comma-separated. Every channel is told when it has failed for good.</source>
        <translation>Die Kanäle, denen die Vorfälle des Prozesses gemeldet werden, durch Kommas getrennt. Ein endgültiger Ausfall wird jedem Kanal gemeldet.</translation>
    </message>
    <message>
        <source>Notification</source>
        <translation>Benachrichtigung</translation>
    </message>
    <message>
        <source>An incident when the source holds more log than this for the capture, running or stopped; 0 never.</source>
        <translation>Ein Vorfall, wenn die Quelle mehr Log als dies für das laufende oder gestoppte Capture vorhält; 0 heißt nie.</translation>
    </message>
    <message>
        <source>Warn of held log</source>
        <translation>Warnen bei Log-Rückstau</translation>
    </message>
    <message>
        <source>An incident when the apply lags, or it or its capture is disconnected, for longer; 0 never.</source>
        <translation>Ein Vorfall, wenn das Apply länger in Verzug ist oder es oder sein Capture länger getrennt ist; 0 heißt nie.</translation>
    </message>
    <message>
        <source>Warn of lag</source>
        <translation>Warnen bei Verzug</translation>
    </message>
    <message>
        <source>The channel&apos;s name, which processes give as notification=NAME.</source>
        <translation>Der Name des Kanals, den Prozesse als notification=NAME angeben.</translation>
    </message>
    <message>
        <source>The kind of channel. It can be left out where url or to shows it.</source>
        <translation>Die Art des Kanals. Sie kann entfallen, wenn sie aus url oder to hervorgeht.</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>The channel takes incidents of this severity and above.</source>
        <translation>Der Kanal erhält Vorfälle ab diesem Schweregrad.</translation>
    </message>
    <message>
        <source>A webhook&apos;s http(s) address, which is kept as a secret; or a mail server, as smtp(s)://user@host:port.</source>
        <translation>Die http(s)-Adresse eines Webhooks, die als Geheimnis aufbewahrt wird; oder ein Mailserver, als smtp(s)://user@host:port.</translation>
    </message>
    <message>
        <source>URL</source>
        <translation>URL</translation>
    </message>
    <message>
        <source>A webhook is told this often that the engine is alive; 0 never.</source>
        <translation>In diesem Abstand erfährt ein Webhook, dass die Engine läuft; 0 heißt nie.</translation>
    </message>
    <message>
        <source>Heartbeat</source>
        <translation>Heartbeat</translation>
    </message>
    <message>
        <source>The e-mail&apos;s recipients, comma-separated.</source>
        <translation>Die Empfänger der E-Mail, durch Kommas getrennt.</translation>
    </message>
    <message>
        <source>To</source>
        <translation>An</translation>
    </message>
    <message>
        <source>The e-mail&apos;s sender. Without it, the user if that is an address, else the first recipient.</source>
        <translation>Der Absender der E-Mail. Ohne Angabe der Benutzer, wenn er eine Adresse ist, sonst der erste Empfänger.</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>The mail server&apos;s name or address.</source>
        <translation>Name oder Adresse des Mailservers.</translation>
    </message>
    <message>
        <source>The mail server&apos;s port. Without it, 587 for starttls, 465 for implicit and 25 for none.</source>
        <translation>Der Port des Mailservers. Ohne Angabe 587 für starttls, 465 für implicit und 25 für none.</translation>
    </message>
    <message>
        <source>How e-mail is encrypted. Without it, implicit on port 465, none on this machine, else starttls.</source>
        <translation>Wie E-Mails verschlüsselt werden. Ohne Angabe implicit auf Port 465, none auf diesem Rechner, sonst starttls.</translation>
    </message>
    <message>
        <source>Encryption</source>
        <translation>Verschlüsselung</translation>
    </message>
    <message>
        <source>The login at the mail server, or for a webhook&apos;s basic authentication.</source>
        <translation>Der Anmeldename am Mailserver oder für die Basic-Authentifizierung eines Webhooks.</translation>
    </message>
    <message>
        <source>Insert collision</source>
        <translation>Insert-Kollision</translation>
    </message>
    <message>
        <source>When an insert finds the row: none fails, sourcecorrect updates it, targetcorrect drops the insert.</source>
        <translation>Wenn ein Insert die Zeile vorfindet: none schlägt fehl, sourcecorrect ändert sie, targetcorrect verwirft das Insert.</translation>
    </message>
    <message>
        <source>Update collision</source>
        <translation>Update-Kollision</translation>
    </message>
    <message>
        <source>When an update finds no row: none fails, sourcecorrect inserts the whole row, targetcorrect drops the update.</source>
        <translation>Wenn ein Update keine Zeile findet: none schlägt fehl, sourcecorrect fügt die ganze Zeile ein, targetcorrect verwirft das Update.</translation>
    </message>
    <message>
        <source>Delete collision</source>
        <translation>Delete-Kollision</translation>
    </message>
    <message>
        <source>When a delete finds no row: none fails, the others drop the delete.</source>
        <translation>Wenn ein Delete keine Zeile findet: none schlägt fehl, die anderen verwerfen das Delete.</translation>
    </message>
    <message>
        <source>Insert collision in a load</source>
        <translation>Insert-Kollision beim Laden</translation>
    </message>
    <message>
        <source>As insertmode, for changes made during the table&apos;s load.</source>
        <translation>Wie insertmode, für Änderungen während des Ladens der Tabelle.</translation>
    </message>
    <message>
        <source>Update collision in a load</source>
        <translation>Update-Kollision beim Laden</translation>
    </message>
    <message>
        <source>As updatemode, for changes made during the table&apos;s load.</source>
        <translation>Wie updatemode, für Änderungen während des Ladens der Tabelle.</translation>
    </message>
    <message>
        <source>Delete collision in a load</source>
        <translation>Delete-Kollision beim Laden</translation>
    </message>
    <message>
        <source>As deletemode, for changes made during the table&apos;s load.</source>
        <translation>Wie deletemode, für Änderungen während des Ladens der Tabelle.</translation>
    </message>
    <message>
        <source>Target tables whose inserts and loaded rows update a row that exists.</source>
        <translation>Zieltabellen, in denen Inserts und geladene Zeilen eine vorhandene Zeile aktualisieren.</translation>
    </message>
    <message>
        <source>Tables to merge</source>
        <translation>Merge-Tabellen</translation>
    </message>
    <message>
        <source>Whether a row that the target refuses stops the apply, or is set aside with its later changes.</source>
        <translation>Ob eine vom Ziel abgelehnte Zeile das Apply stoppt oder mit ihren späteren Änderungen zurückgestellt wird.</translation>
    </message>
    <message>
        <source>On a refused row</source>
        <translation>Bei abgelehnter Zeile</translation>
    </message>
    <message>
        <source>A transaction, as status and report write it. A capture&apos;s reset also takes now.</source>
        <translation>Eine Transaktion, wie status und report sie ausgeben. Beim Zurücksetzen eines Captures ist auch now möglich.</translation>
    </message>
    <message>
        <source>LSN</source>
        <translation>LSN</translation>
    </message>
    <message>
        <source>Continue after that transaction, and leave out all of it.</source>
        <translation>Nach dieser Transaktion fortfahren und sie ganz auslassen.</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>Überspringen</translation>
    </message>
    <message>
        <source>What is done to each target table first, as in loadinclude.</source>
        <translation>Was zuerst mit jeder Zieltabelle geschieht, wie bei loadinclude.</translation>
    </message>
    <message>
        <source>Load option</source>
        <translation>Ladeoption</translation>
    </message>
    <message>
        <source>Moves, renames or leaves out tables and columns, changes types and values, adds columns, chooses keys: map=1,rule=(public.emp%:hr.staff%). A capture&apos;s rules are fixed into the trail; an apply&apos;s see their result.</source>
        <translation>Verschiebt Tabellen und Spalten, benennt sie um oder lässt sie aus, ändert Typen und Werte, fügt Spalten hinzu, wählt Schlüssel: map=1,rule=(public.emp%:hr.staff%). Die Regeln eines Captures gehen fest in den Trail ein; die eines Applys sehen deren Ergebnis.</translation>
    </message>
    <message>
        <source>Transformation rules</source>
        <translation>Transformationsregeln</translation>
    </message>
    <message>
        <source>Skips operations where a condition holds: filter=1,rule=(public.orders;UPDATE,DELETE;&quot;state = &apos;done&apos;&quot;).</source>
        <translation>Überspringt Operationen, für die eine Bedingung gilt: filter=1,rule=(public.orders;UPDATE,DELETE;&quot;state = &apos;done&apos;&quot;).</translation>
    </message>
    <message>
        <source>Filters</source>
        <translation>Filter</translation>
    </message>
    <message>
        <source>Keeps only the rows where a condition holds, in the load too: gate=1,rule=(public.orders;&quot;region = &apos;east&apos;&quot;).</source>
        <translation>Behält nur die Zeilen, für die eine Bedingung gilt, auch beim Laden: gate=1,rule=(public.orders;&quot;region = &apos;east&apos;&quot;).</translation>
    </message>
    <message>
        <source>Gates</source>
        <translation>Gates</translation>
    </message>
    <message>
        <source>Tables in which every change becomes a new row, with tt_op, tt_lsn, tt_seq and tt_time.</source>
        <translation>Tabellen, in denen jede Änderung zu einer neuen Zeile wird, mit tt_op, tt_lsn, tt_seq und tt_time.</translation>
    </message>
    <message>
        <source>Journal tables</source>
        <translation>Journaltabellen</translation>
    </message>
    <message>
        <source>The tables whose schema changes are captured.</source>
        <translation>Die Tabellen, deren Schemaänderungen erfasst werden.</translation>
    </message>
    <message>
        <source>DDL include</source>
        <translation>DDL einschließen</translation>
    </message>
    <message>
        <source>Tables to leave out of ddlinclude.</source>
        <translation>Tabellen, die von ddlinclude ausgenommen werden.</translation>
    </message>
    <message>
        <source>DDL exclude</source>
        <translation>DDL ausschließen</translation>
    </message>
    <message>
        <source>native replays the source&apos;s statement, dictionary builds one from the catalogue change, map also applies the rules. auto: native between like databases when there are no rules and the text is one self-contained statement, else map.</source>
        <translation>native wiederholt die Anweisung der Quelle, dictionary erzeugt eine aus der Katalogänderung, map wendet zudem die Regeln an. auto: native zwischen gleichartigen Datenbanken, wenn es keine Regeln gibt und der Text eine einzelne, eigenständige Anweisung ist, sonst map.</translation>
    </message>
    <message>
        <source>DDL processing</source>
        <translation>DDL-Verarbeitung</translation>
    </message>
    <message>
        <source>If a table to create exists already: :skip passes, :recreate drops it first.</source>
        <translation>Wenn eine anzulegende Tabelle schon existiert: :skip übergeht dies, :recreate entfernt sie zuerst.</translation>
    </message>
    <message>
        <source>If a new table exists</source>
        <translation>Wenn neue Tabelle existiert</translation>
    </message>
    <message>
        <source>For a table that the source drops: :skip passes if it is gone already, :keep never drops it.</source>
        <translation>Für eine Tabelle, die die Quelle entfernt: :skip übergeht es, wenn sie schon fehlt, :keep entfernt sie nie.</translation>
    </message>
    <message>
        <source>If a table is dropped</source>
        <translation>Wenn Tabelle entfernt wird</translation>
    </message>
    <message>
        <source>Disable a table&apos;s triggers after a schema change to it.</source>
        <translation>Deaktiviert die Trigger einer Tabelle nach einer Schemaänderung an ihr.</translation>
    </message>
    <message>
        <source>Disable triggers after DDL</source>
        <translation>Trigger nach DDL deaktivieren</translation>
    </message>
    <message>
        <source>PORT or HOST:PORT for the REST API, which is off without it. An address beyond loopback needs tlscert and tlskey. Also written --listen.</source>
        <translation>PORT oder HOST:PORT für die REST-API, die ohne diese Angabe aus ist. Eine Adresse außerhalb von Loopback braucht tlscert und tlskey. Auch als --listen möglich.</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>Adresse</translation>
    </message>
    <message>
        <source>The REST API&apos;s certificate, then any intermediate ones, in PEM. Also written --tlscert.</source>
        <translation>Das Zertifikat der REST-API, gefolgt von etwaigen Zwischenzertifikaten, als PEM. Auch als --tlscert möglich.</translation>
    </message>
    <message>
        <source>Certificate</source>
        <translation>Zertifikat</translation>
    </message>
    <message>
        <source>The private key of tlscert, in PEM and without a passphrase. Also written --tlskey.</source>
        <translation>Der private Schlüssel zu tlscert, als PEM und ohne Passphrase. Auch als --tlskey möglich.</translation>
    </message>
    <message>
        <source>Private key</source>
        <translation>Privater Schlüssel</translation>
    </message>
    <message>
        <source>The number of the process.</source>
        <translation>Die Nummer des Prozesses.</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Applies whose own writes to this source are not captured: all, none, or their ids with commas between. With auto, a change is passed on to every database but those that it came from.</source>
        <translation>Applies, deren eigene Schreibzugriffe auf diese Quelle nicht erfasst werden: all, none oder ihre IDs, durch Kommas getrennt. Mit auto wird eine Änderung an jede Datenbank weitergegeben, außer an die, aus denen sie kam.</translation>
    </message>
    <message>
        <source>Skip the writes of applies</source>
        <translation>Schreibzugriffe von Applies übergehen</translation>
    </message>
    <message>
        <source>For two-way replication: an update or delete that finds other old values is a collision, which updatemode decides. The source must send whole old rows.</source>
        <translation>Für die Replikation in beide Richtungen: Ein Update oder Delete, das andere alte Werte vorfindet, ist eine Kollision, über die updatemode entscheidet. Die Quelle muss die alten Zeilen vollständig senden.</translation>
    </message>
    <message>
        <source>Check old values</source>
        <translation>Alte Werte prüfen</translation>
    </message>
    <message>
        <source>ezconnect: by server, port and service. tns: by a name in tnsnames.ora.</source>
        <translation>ezconnect: über Server, Port und Dienst. tns: über einen Namen in tnsnames.ora.</translation>
    </message>
    <message>
        <source>Connection type</source>
        <translation>Verbindungsart</translation>
    </message>
    <message>
        <source>The name in tnsnames.ora, for connectiontype=tns.</source>
        <translation>Der Name in tnsnames.ora, für connectiontype=tns.</translation>
    </message>
    <message>
        <source>TNS name</source>
        <translation>TNS-Name</translation>
    </message>
    <message>
        <source>The name of a data source in odbc.ini.</source>
        <translation>Der Name einer Datenquelle in odbc.ini.</translation>
    </message>
    <message>
        <source>Data source</source>
        <translation>Datenquelle</translation>
    </message>
    <message>
        <source>In place of a data source, as in Driver={Name};Server=host. It is kept like a password.</source>
        <translation>Statt einer Datenquelle, etwa Driver={Name};Server=host. Sie wird wie ein Passwort verwahrt.</translation>
    </message>
    <message>
        <source>Connection string</source>
        <translation>Verbindungszeichenfolge</translation>
    </message>
    <message>
        <source>The account identifier, as in myorg-myaccount.</source>
        <translation>Die Kennung des Kontos, etwa myorg-myaccount.</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Konto</translation>
    </message>
    <message>
        <source>The bucket that gets the files. It must exist.</source>
        <translation>Der Bucket, der die Dateien aufnimmt. Er muss vorhanden sein.</translation>
    </message>
    <message>
        <source>Bucket</source>
        <translation>Bucket</translation>
    </message>
    <message>
        <source>The folder in the bucket under which everything is written.</source>
        <translation>Der Ordner im Bucket, unter dem alles geschrieben wird.</translation>
    </message>
    <message>
        <source>Prefix</source>
        <translation>Präfix</translation>
    </message>
    <message>
        <source>Region</source>
        <translation>Region</translation>
    </message>
    <message>
        <source>The address of a service other than Amazon&apos;s, as in https://host:9000.</source>
        <translation>Die Adresse eines anderen Dienstes als dem von Amazon, etwa https://host:9000.</translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation>Endpunkt</translation>
    </message>
    <message>
        <source>path: host/bucket. virtual: bucket.host. auto: virtual at Amazon, and path at any endpoint.</source>
        <translation>path: host/bucket. virtual: bucket.host. auto: virtual bei Amazon, path bei jedem Endpunkt.</translation>
    </message>
    <message>
        <source>Bucket addressing</source>
        <translation>Bucket-Adressierung</translation>
    </message>
    <message>
        <source>The warehouse that runs the statements, if it is not the user&apos;s default.</source>
        <translation>Das Warehouse, das die Anweisungen ausführt, falls es nicht die Vorgabe des Benutzers ist.</translation>
    </message>
    <message>
        <source>Warehouse</source>
        <translation>Warehouse</translation>
    </message>
    <message>
        <source>The database&apos;s service, for connectiontype=ezconnect.</source>
        <translation>Der Dienst der Datenbank, für connectiontype=ezconnect.</translation>
    </message>
    <message>
        <source>Service name</source>
        <translation>Dienstname</translation>
    </message>
    <message>
        <source>0: by password. 1: by key pair; the password is then the key&apos;s passphrase, if it has one.</source>
        <translation>0: mit Passwort. 1: mit Schlüsselpaar; das Passwort ist dann die Passphrase des Schlüssels, falls er eine hat.</translation>
    </message>
    <message>
        <source>Login type</source>
        <translation>Anmeldeart</translation>
    </message>
    <message>
        <source>The user&apos;s RSA key in PEM, PKCS#1 or PKCS#8, for authtype=1.</source>
        <translation>Der RSA-Schlüssel des Benutzers als PEM, PKCS#1 oder PKCS#8, für authtype=1.</translation>
    </message>
    <message>
        <source>The role to work as, if it is not the user&apos;s default.</source>
        <translation>Die Rolle, unter der gearbeitet wird, falls sie nicht die Vorgabe des Benutzers ist.</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>Rolle</translation>
    </message>
    <message>
        <source>Without it, the keys come from the engine&apos;s environment or the shared credentials file.</source>
        <translation>Ohne ihn kommen die Schlüssel aus der Umgebung der Engine oder aus der gemeinsamen Zugangsdatei.</translation>
    </message>
    <message>
        <source>Access key</source>
        <translation>Zugriffsschlüssel</translation>
    </message>
    <message>
        <source>The access key&apos;s secret. It is kept like a password.</source>
        <translation>Das Geheimnis des Zugriffsschlüssels. Es wird wie ein Passwort verwahrt.</translation>
    </message>
    <message>
        <source>Secret key</source>
        <translation>Geheimer Schlüssel</translation>
    </message>
    <message>
        <source>The profile to use in the shared credentials file.</source>
        <translation>Das Profil, das in der gemeinsamen Zugangsdatei gilt.</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Profil</translation>
    </message>
    <message>
        <source>Its name in odbcinst.ini, or its library. Without it, the best one installed.</source>
        <translation>Sein Name in odbcinst.ini oder seine Bibliothek. Ohne Angabe der beste installierte.</translation>
    </message>
    <message>
        <source>ODBC driver</source>
        <translation>ODBC-Treiber</translation>
    </message>
    <message>
        <source>jsonl: a JSON object a line. csv: with a header line.</source>
        <translation>jsonl: ein JSON-Objekt je Zeile. csv: mit Kopfzeile.</translation>
    </message>
    <message>
        <source>File format</source>
        <translation>Dateiformat</translation>
    </message>
    <message>
        <source>How the files are compressed.</source>
        <translation>Wie die Dateien komprimiert werden.</translation>
    </message>
    <message>
        <source>Compression</source>
        <translation>Komprimierung</translation>
    </message>
    <message>
        <source>Changes are uploaded when those of all tables have this size, before compression.</source>
        <translation>Änderungen werden hochgeladen, sobald die aller Tabellen unkomprimiert diese Größe haben.</translation>
    </message>
    <message>
        <source>File size</source>
        <translation>Dateigröße</translation>
    </message>
    <message>
        <source>Changes are uploaded when the first has waited this long.</source>
        <translation>Änderungen werden hochgeladen, sobald die erste so lange gewartet hat.</translation>
    </message>
    <message>
        <source>File age</source>
        <translation>Dateialter</translation>
    </message>
    <message>
        <source>A run of this many like changes goes in bulk; 0 never. For Redshift and Snowflake the default is 4.</source>
        <translation>Eine Folge von so vielen gleichartigen Änderungen wird gebündelt geschrieben; 0 heißt nie. Für Redshift und Snowflake ist die Vorgabe 4.</translation>
    </message>
    <message>
        <source>The cloud region, as in eu-west-1. Snowflake needs it only with an account locator.</source>
        <translation>Die Cloud-Region, etwa eu-west-1. Snowflake braucht sie nur bei einem Account-Locator.</translation>
    </message>
</context>
<context>
    <name>ProcessHeading</name>
    <message>
        <source>Removed</source>
        <translation>Entfernt</translation>
    </message>
</context>
<context>
    <name>QuarantineTab</name>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>All tables</source>
        <translation>Alle Tabellen</translation>
    </message>
    <message>
        <source>Working on the quarantine…</source>
        <translation>Die Quarantäne wird bearbeitet…</translation>
    </message>
    <message>
        <source>LSN</source>
        <translation>LSN</translation>
    </message>
    <message>
        <source>Operation</source>
        <translation>Operation</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>Schlüssel</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Quarantined changes</source>
        <translation>Änderungen in Quarantäne</translation>
    </message>
    <message>
        <source>Nothing is in quarantine.</source>
        <translation>Nichts ist in Quarantäne.</translation>
    </message>
    <message>
        <source>Discard quarantined changes</source>
        <translation>Änderungen in Quarantäne verwerfen</translation>
    </message>
    <message>
        <source>The target never gets these changes, and differs from the source until their tables are repaired or loaded again.

%1: %2 in quarantine when the list was read.</source>
        <translation>Das Ziel erhält diese Änderungen nie und weicht von der Quelle ab, bis die Tabellen repariert oder neu geladen sind.

%1: %2 in Quarantäne, als die Liste gelesen wurde.</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>Verwerfen</translation>
    </message>
    <message>
        <source>Discarded: %L1.</source>
        <translation>Verworfen: %L1.</translation>
    </message>
    <message>
        <source>Applied: %L1. Still in quarantine: %L2.</source>
        <translation>Angewendet: %L1. Noch in Quarantäne: %L2.</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>Wiederholen</translation>
    </message>
    <message>
        <source>Discard…</source>
        <translation>Verwerfen…</translation>
    </message>
    <message>
        <source>The target&apos;s error</source>
        <translation>Der Fehler des Ziels</translation>
    </message>
</context>
<context>
    <name>Question</name>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>ReloadDialog</name>
    <message>
        <source>Reload tables: %1</source>
        <translation>Tabellen neu laden: %1</translation>
    </message>
    <message>
        <source>Loads the ticked tables again into every target of this capture, while replication runs.</source>
        <translation>Lädt die ausgewählten Tabellen bei laufender Replikation neu in jedes Ziel dieses Captures.</translation>
    </message>
    <message>
        <source>Loads the ticked tables again into this target, while replication runs.</source>
        <translation>Lädt die ausgewählten Tabellen bei laufender Replikation neu in dieses Ziel.</translation>
    </message>
    <message>
        <source>Truncate it</source>
        <translation>Leeren (TRUNCATE)</translation>
    </message>
    <message>
        <source>Delete its rows</source>
        <translation>Zeilen löschen (DELETE)</translation>
    </message>
    <message>
        <source>Drop it and create it anew</source>
        <translation>Entfernen und neu anlegen</translation>
    </message>
    <message>
        <source>Keep its rows</source>
        <translation>Zeilen behalten</translation>
    </message>
    <message>
        <source>&amp;If the target has the table:</source>
        <translation>&amp;Wenn das Ziel die Tabelle hat:</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>Neu laden</translation>
    </message>
    <message>
        <source>The target&apos;s rows stay. Each loaded row that it has already is a collision, which can stop the apply.</source>
        <translation>Die Zeilen des Ziels bleiben. Jede geladene Zeile, die es schon hat, ist eine Kollision und kann das Apply stoppen.</translation>
    </message>
    <message>
        <source>The target&apos;s tables are dropped, with their rows, indexes, triggers and grants.</source>
        <translation>Die Tabellen des Ziels werden entfernt, samt Zeilen, Indizes, Triggern und Rechten.</translation>
    </message>
    <message>
        <source>The target&apos;s tables are emptied, so rows that only they have are lost. Readers see them fill.</source>
        <translation>Die Tabellen des Ziels werden geleert; Zeilen, die nur dort stehen, gehen verloren. Lesende sehen, wie sie sich füllen.</translation>
    </message>
    <message>
        <source>Asking for the load…</source>
        <translation>Das Laden wird angefordert…</translation>
    </message>
    <message>
        <source>The load has been asked for. It proceeds while the capture and the apply run, and their cards show its progress.</source>
        <translation>Das Laden ist angefordert. Es erfolgt, während Capture und Apply laufen; ihre Karten zeigen den Fortschritt.</translation>
    </message>
</context>
<context>
    <name>ResetDialog</name>
    <message>
        <source>Reset: %1</source>
        <translation>Zurücksetzen: %1</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stoppen</translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>Wird gestoppt…</translation>
    </message>
    <message>
        <source>&amp;LSN:</source>
        <translation>&amp;LSN:</translation>
    </message>
    <message>
        <source>A position in the source&apos;s log, or now for wherever the source is at the next run.</source>
        <translation>Eine Position im Log der Quelle oder now für den Stand der Quelle beim nächsten Start.</translation>
    </message>
    <message>
        <source>The transaction to continue with. The Trail tab of More lists them.</source>
        <translation>Die Transaktion, mit der es weitergeht. Der Reiter „Trail“ unter „Mehr“ listet sie auf.</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>What would be lost or applied again</source>
        <translation>Was verloren ginge oder erneut angewendet würde</translation>
    </message>
    <message>
        <source>It is running, and must be stopped before it can be reset.</source>
        <translation>Der Prozess läuft und muss vor dem Zurücksetzen gestoppt werden.</translation>
    </message>
    <message>
        <source>Enter an LSN to see what the reset would do.</source>
        <translation>Geben Sie eine LSN ein, um die Folgen des Zurücksetzens zu sehen.</translation>
    </message>
    <message>
        <source>Working out what the reset would do…</source>
        <translation>Die Folgen des Zurücksetzens werden ermittelt…</translation>
    </message>
    <message>
        <source>The target never gets these changes (transactions: %L1).</source>
        <translation>Das Ziel erhält diese Änderungen nie (Transaktionen: %L1).</translation>
    </message>
    <message>
        <source>These changes are applied again, and can collide (transactions: %L1).</source>
        <translation>Diese Änderungen werden erneut angewendet und können kollidieren (Transaktionen: %L1).</translation>
    </message>
    <message>
        <source>The targets never get the changes of these tables that lie between the trail&apos;s end and the new position.</source>
        <translation>Die Ziele erhalten nie die Änderungen dieser Tabellen, die zwischen dem Ende des Trails und der neuen Position liegen.</translation>
    </message>
    <message>
        <source>The trail cannot tell what lies between the old position and the new. Any table may lose changes.</source>
        <translation>Aus dem Trail geht nicht hervor, was zwischen der alten und der neuen Position liegt. Jede Tabelle kann Änderungen verlieren.</translation>
    </message>
    <message>
        <source>No change is lost or applied again.</source>
        <translation>Keine Änderung geht verloren oder wird erneut angewendet.</translation>
    </message>
    <message>
        <source>Resetting…</source>
        <translation>Wird zurückgesetzt…</translation>
    </message>
    <message>
        <source>The position is reset.</source>
        <translation>Die Position ist zurückgesetzt.</translation>
    </message>
    <message>
        <source>The position is reset. The target may now differ from the source: compare the tables to find and repair those rows.</source>
        <translation>Die Position ist zurückgesetzt. Das Ziel kann nun von der Quelle abweichen: Vergleichen Sie die Tabellen, um diese Zeilen zu finden und zu reparieren.</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Läuft</translation>
    </message>
    <message>
        <source>&amp;Skip this transaction, and continue after it</source>
        <translation>Diese &amp;Transaktion überspringen und danach fortfahren</translation>
    </message>
    <message>
        <source>&amp;Run the process afterwards</source>
        <translation>Prozess danach &amp;starten</translation>
    </message>
    <message>
        <source>Compare these tables…</source>
        <translation>Diese Tabellen vergleichen…</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>Zurücksetzen</translation>
    </message>
</context>
<context>
    <name>ResyncDialog</name>
    <message>
        <source>Resynchronise: %1</source>
        <translation>Resynchronisieren: %1</translation>
    </message>
    <message>
        <source>Compares the ticked tables and repairs the rows that differ, while replication runs and the tables stay readable. Until they are equal, the source wins each collision.</source>
        <translation>Vergleicht die ausgewählten Tabellen und repariert abweichende Zeilen; die Replikation läuft weiter, die Tabellen bleiben lesbar. Bis sie gleich sind, gewinnt bei jeder Kollision die Quelle.</translation>
    </message>
    <message>
        <source>Each row that differs is overwritten. Rows that only the target has are deleted, unless their table had rows before its load.</source>
        <translation>Jede abweichende Zeile wird überschrieben. Zeilen, die nur das Ziel hat, werden gelöscht, außer wenn ihre Tabelle schon vor dem Laden Zeilen hatte.</translation>
    </message>
    <message>
        <source>Resynchronise</source>
        <translation>Resynchronisieren</translation>
    </message>
    <message>
        <source>Beginning the resynchronisation…</source>
        <translation>Die Resynchronisierung beginnt…</translation>
    </message>
    <message>
        <source>It has begun, as the comparison task %1. An incident will say how it ended.</source>
        <translation>Sie hat als Vergleichsaufgabe %1 begonnen. Ein Vorfall wird das Ergebnis melden.</translation>
    </message>
    <message>
        <source>Open Compare</source>
        <translation>Vergleich öffnen</translation>
    </message>
</context>
<context>
    <name>SetupDraft</name>
    <message numerus="yes">
        <source>%1 and %n more</source>
        <translation>
            <numerusform>%1 und %n weitere</numerusform>
            <numerusform>%1 und %n weitere</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>SetupStep</name>
    <message>
        <source>Install Twintrail&apos;s objects in the source</source>
        <translation>Twintrail-Objekte in der Quelle installieren</translation>
    </message>
    <message>
        <source>Check the source once more</source>
        <translation>Quelle noch einmal prüfen</translation>
    </message>
    <message>
        <source>Install Twintrail&apos;s objects in the target</source>
        <translation>Twintrail-Objekte im Ziel installieren</translation>
    </message>
    <message>
        <source>Create capture %1, which reads the source</source>
        <translation>Capture %1 anlegen, das die Quelle liest</translation>
    </message>
    <message>
        <source>Create apply %1, which writes the target</source>
        <translation>Apply %1 anlegen, das ins Ziel schreibt</translation>
    </message>
    <message>
        <source>Have the capture start by itself</source>
        <translation>Autostart für das Capture einschalten</translation>
    </message>
    <message>
        <source>Have the apply start by itself</source>
        <translation>Autostart für das Apply einschalten</translation>
    </message>
    <message>
        <source>Start the capture</source>
        <translation>Capture starten</translation>
    </message>
    <message>
        <source>Start the apply</source>
        <translation>Apply starten</translation>
    </message>
    <message>
        <source>Hand over to a systemd service</source>
        <translation>An einen systemd-Dienst übergeben</translation>
    </message>
</context>
<context>
    <name>TableFiguresTab</name>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Not applied</source>
        <translation>Nicht angewendet</translation>
    </message>
    <message>
        <source>Last change</source>
        <translation>Letzte Änderung</translation>
    </message>
    <message>
        <source>Changes by table</source>
        <translation>Änderungen nach Tabelle</translation>
    </message>
    <message>
        <source>The trail holds no change.</source>
        <translation>Der Trail enthält keine Änderung.</translation>
    </message>
    <message>
        <source>The changes that the trail holds, since %1</source>
        <translation>Die Änderungen im Trail, seit %1</translation>
    </message>
</context>
<context>
    <name>TickedTablesDialog</name>
    <message>
        <source>Chosen</source>
        <translation>Auswahl</translation>
    </message>
    <message>
        <source>Listing the captured tables…</source>
        <translation>Die erfassten Tabellen werden aufgelistet…</translation>
    </message>
    <message>
        <source>Tables: %L1. To read from the source: about %2.</source>
        <translation>Tabellen: %L1. Aus der Quelle zu lesen: etwa %2.</translation>
    </message>
    <message>
        <source>Reload…</source>
        <translation>Neu laden…</translation>
    </message>
    <message>
        <source>Resynchronise…</source>
        <translation>Resynchronisieren…</translation>
    </message>
</context>
<context>
    <name>TrailTab</name>
    <message>
        <source>Find by</source>
        <translation>Suchen nach</translation>
    </message>
    <message>
        <source>Go to LSN</source>
        <translation>Gehe zu LSN</translation>
    </message>
    <message>
        <source>LSN or time to go to</source>
        <translation>Gesuchte LSN oder Zeit</translation>
    </message>
    <message>
        <source>Go</source>
        <translation>Los</translation>
    </message>
    <message>
        <source>Newest</source>
        <translation>Neueste</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehlgeschlagen</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartet</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>Erledigt</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 und %2 weitere</translation>
    </message>
    <message>
        <source>LSN</source>
        <translation>LSN</translation>
    </message>
    <message>
        <source>Committed</source>
        <translation>Commit</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>Änderungen</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>Tabellen</translation>
    </message>
    <message>
        <source>Transactions</source>
        <translation>Transaktionen</translation>
    </message>
    <message>
        <source>The trail holds no transaction here.</source>
        <translation>Der Trail enthält hier keine Transaktion.</translation>
    </message>
    <message>
        <source>Operation</source>
        <translation>Operation</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Werte</translation>
    </message>
    <message>
        <source>The transaction&apos;s changes</source>
        <translation>Die Änderungen der Transaktion</translation>
    </message>
    <message>
        <source>Select a transaction to see its changes.</source>
        <translation>Wählen Sie eine Transaktion, um ihre Änderungen zu sehen.</translation>
    </message>
    <message>
        <source>Reading the transaction…</source>
        <translation>Die Transaktion wird gelesen…</translation>
    </message>
    <message>
        <source>Newer</source>
        <translation>Neuere</translation>
    </message>
    <message>
        <source>Older</source>
        <translation>Ältere</translation>
    </message>
    <message>
        <source>Go to local time</source>
        <translation>Gehe zu Ortszeit</translation>
    </message>
</context>
<context>
    <name>ValidationDialog</name>
    <message>
        <source>Validate</source>
        <translation>Prüfen</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>Prüfungen</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>Prüfung</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>Abhilfe</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Hinweis</translation>
    </message>
    <message>
        <source>This checks the process as it is saved, without the changes in the form.</source>
        <translation>Geprüft wird der gespeicherte Prozess, ohne die Änderungen im Formular.</translation>
    </message>
    <message>
        <source>Checking the databases…</source>
        <translation>Die Datenbanken werden geprüft…</translation>
    </message>
    <message>
        <source>Check &amp;again</source>
        <translation>&amp;Erneut prüfen</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>Bestanden</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>Warnung</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehlgeschlagen</translation>
    </message>
    <message>
        <source>The process is valid.</source>
        <translation>Der Prozess ist gültig.</translation>
    </message>
    <message>
        <source>The process is not valid.</source>
        <translation>Der Prozess ist nicht gültig.</translation>
    </message>
</context>
<context>
    <name>ValueDisplay</name>
    <message>
        <source>(not sent)</source>
        <translation>(nicht gesendet)</translation>
    </message>
    <message>
        <source>(empty)</source>
        <translation>(leer)</translation>
    </message>
</context>
<context>
    <name>main</name>
    <message>
        <source>The folder with settings, trails and logs.</source>
        <translation>Der Ordner mit Einstellungen, Trails und Protokollen.</translation>
    </message>
    <message>
        <source>Replicate a live SQLite file in a scratch workspace.</source>
        <translation>Repliziert eine laufend geänderte SQLite-Datei in einem temporären Arbeitsbereich.</translation>
    </message>
    <message>
        <source>Serve the REST API; beyond loopback only with TLS.</source>
        <translation>Stellt die REST-API bereit; außerhalb von Loopback nur mit TLS.</translation>
    </message>
    <message>
        <source>The REST API&apos;s certificate, in PEM.</source>
        <translation>Das Zertifikat der REST-API, als PEM.</translation>
    </message>
    <message>
        <source>The certificate&apos;s key, in PEM.</source>
        <translation>Der Schlüssel des Zertifikats, als PEM.</translation>
    </message>
</context>
<context>
    <name>twintrail::ActionDialog</name>
    <message>
        <source>Outcome</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Show JSON</source>
        <translation>JSON anzeigen</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>Copies the command as JSON</source>
        <translation>Kopiert den Befehl als JSON</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>twintrail::AdvancedPage</name>
    <message>
        <source>Add a parameter</source>
        <translation>Parameter hinzufügen</translation>
    </message>
    <message>
        <source>The parameters that have no field on the other tabs. A row without a name or a value is ignored; the trash icon restores the default.</source>
        <translation>Die Parameter, die auf den anderen Reitern kein Feld haben. Eine Zeile ohne Namen oder Wert wird ignoriert; der Papierkorb stellt den Standard wieder her.</translation>
    </message>
    <message>
        <source>Parameters that can be set here</source>
        <translation>Hier einstellbare Parameter</translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>Standard</translation>
    </message>
    <message>
        <source>Meaning</source>
        <translation>Bedeutung</translation>
    </message>
    <message>
        <source>Double-click a parameter, or press Enter on it, to set it.</source>
        <translation>Um einen Parameter zu setzen, doppelklicken Sie darauf oder drücken Sie die Eingabetaste.</translation>
    </message>
    <message>
        <source>Restore the default?</source>
        <translation>Standard wiederherstellen?</translation>
    </message>
    <message>
        <source>%1 returns to its default when you save.</source>
        <translation>%1 erhält beim Speichern wieder den Standardwert.</translation>
    </message>
    <message>
        <source>Restore the default</source>
        <translation>Standard wiederherstellen</translation>
    </message>
    <message>
        <source>%1 has a field of its own, on the tab “%2”.</source>
        <translation>%1 hat ein eigenes Feld auf dem Reiter „%2“.</translation>
    </message>
    <message>
        <source>%1 is not a parameter that can be set for this process.</source>
        <translation>%1 ist kein Parameter, der sich für diesen Prozess setzen lässt.</translation>
    </message>
    <message>
        <source>Another row sets this parameter.</source>
        <translation>Eine andere Zeile setzt diesen Parameter.</translation>
    </message>
</context>
<context>
    <name>twintrail::AdvancedRow</name>
    <message>
        <source>Parameter name</source>
        <translation>Parametername</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>Restore the default</source>
        <translation>Standard wiederherstellen</translation>
    </message>
    <message>
        <source>Default: %1</source>
        <translation>Standard: %1</translation>
    </message>
</context>
<context>
    <name>twintrail::Banner</name>
    <message>
        <source>Copy</source>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Ausblenden</translation>
    </message>
</context>
<context>
    <name>twintrail::BusyBar</name>
    <message>
        <source>Working…</source>
        <translation>In Arbeit…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>twintrail::CardFacts</name>
    <message>
        <source>Position %1</source>
        <translation>Position %1</translation>
    </message>
    <message>
        <source>1 table</source>
        <translation>1 Tabelle</translation>
    </message>
    <message numerus="yes">
        <source>%Ln tables</source>
        <translation>
            <numerusform>%Ln Tabelle</numerusform>
            <numerusform>%Ln Tabellen</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>twintrail::CardFigures</name>
    <message>
        <source>Recent throughput</source>
        <translation>Aktueller Durchsatz</translation>
    </message>
    <message>
        <source>Progress of the initial load</source>
        <translation>Fortschritt der Erstladung</translation>
    </message>
    <message>
        <source>Trail</source>
        <translation>Trail</translation>
    </message>
    <message>
        <source>Lag</source>
        <translation>Verzug</translation>
    </message>
    <message>
        <source>Rows loaded</source>
        <translation>Zeilen geladen</translation>
    </message>
    <message>
        <source>Source holds</source>
        <translation>Quelle hält</translation>
    </message>
    <message>
        <source>Captured</source>
        <translation>Erfasst</translation>
    </message>
    <message>
        <source>Applied</source>
        <translation>Angewendet</translation>
    </message>
    <message>
        <source>Rows/s</source>
        <translation>Zeilen/s</translation>
    </message>
    <message>
        <source>Changes/s</source>
        <translation>Änd./s</translation>
    </message>
</context>
<context>
    <name>twintrail::ChangeView</name>
    <message>
        <source>Column</source>
        <translation>Spalte</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>Vorher</translation>
    </message>
    <message>
        <source>After</source>
        <translation>Nachher</translation>
    </message>
    <message>
        <source>The row&apos;s values</source>
        <translation>Die Werte der Zeile</translation>
    </message>
    <message>
        <source>Select a change to see its values.</source>
        <translation>Wählen Sie eine Änderung, um ihre Werte zu sehen.</translation>
    </message>
</context>
<context>
    <name>twintrail::ChannelDialog</name>
    <message>
        <source>Add a channel</source>
        <translation>Kanal hinzufügen</translation>
    </message>
    <message>
        <source>Change the channel</source>
        <translation>Kanal ändern</translation>
    </message>
    <message>
        <source>Send &amp;by</source>
        <translation>Senden &amp;per</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>&amp;Speichern</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Desktop message</source>
        <translation>Desktop-Meldung</translation>
    </message>
    <message>
        <source>Webhook</source>
        <translation>Webhook</translation>
    </message>
    <message>
        <source>E-mail</source>
        <translation>E-Mail</translation>
    </message>
</context>
<context>
    <name>twintrail::ChannelsPage</name>
    <message>
        <source>Errors</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Warnings, errors</source>
        <translation>Warnungen, Fehler</translation>
    </message>
    <message>
        <source>Everything</source>
        <translation>Alles</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Keine</translation>
    </message>
    <message>
        <source>Failing, %L1 waiting</source>
        <translation>Gestört, %L1 wartend</translation>
    </message>
    <message>
        <source>%L1 delivered</source>
        <translation>%L1 zugestellt</translation>
    </message>
    <message>
        <source>Nothing sent yet</source>
        <translation>Noch nichts gesendet</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Destination</source>
        <translation>Empfänger</translation>
    </message>
    <message>
        <source>Takes</source>
        <translation>Erhält</translation>
    </message>
    <message>
        <source>Chosen by</source>
        <translation>Gewählt von</translation>
    </message>
    <message>
        <source>Deliveries</source>
        <translation>Zustellungen</translation>
    </message>
    <message>
        <source>Notification channels</source>
        <translation>Benachrichtigungskanäle</translation>
    </message>
    <message>
        <source>Why the channel fails</source>
        <translation>Warum der Kanal gestört ist</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>There is no channel yet, so nobody is told when replication fails.</source>
        <translation>Es gibt noch keinen Kanal; niemand erfährt also, wenn die Replikation ausfällt.</translation>
    </message>
    <message>
        <source>Every channel is told when a process has failed for good. It is told of a process&apos;s other incidents if you choose it for that process, under Edit.</source>
        <translation>Der endgültige Ausfall eines Prozesses wird jedem Kanal gemeldet. Die übrigen Vorfälle eines Prozesses erhält ein Kanal, wenn Sie ihn dort unter „Bearbeiten“ wählen.</translation>
    </message>
    <message>
        <source>&amp;Add…</source>
        <translation>&amp;Hinzufügen…</translation>
    </message>
    <message>
        <source>&amp;Change…</source>
        <translation>Än&amp;dern…</translation>
    </message>
    <message>
        <source>Send a &amp;test</source>
        <translation>&amp;Test senden</translation>
    </message>
    <message>
        <source>&amp;Remove…</source>
        <translation>&amp;Entfernen…</translation>
    </message>
    <message>
        <source>The channel %1 is saved. Send a test to be sure that it arrives.</source>
        <translation>Der Kanal %1 ist gespeichert. Senden Sie einen Test, um die Zustellung zu prüfen.</translation>
    </message>
    <message>
        <source>Sending…</source>
        <translation>Wird gesendet…</translation>
    </message>
    <message>
        <source>The test was sent through %1.</source>
        <translation>Der Test wurde über %1 gesendet.</translation>
    </message>
    <message>
        <source>Remove the channel</source>
        <translation>Kanal entfernen</translation>
    </message>
    <message>
        <source>Remove the channel %1, with its address and password? It is told of nothing from then on.</source>
        <translation>Den Kanal %1 samt Adresse und Passwort entfernen? Er erhält dann keine Meldungen mehr.</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Removing…</source>
        <translation>Wird entfernt…</translation>
    </message>
    <message>
        <source>The channel %1 is removed.</source>
        <translation>Der Kanal %1 ist entfernt.</translation>
    </message>
</context>
<context>
    <name>twintrail::ChecksPage</name>
    <message>
        <source>Can these tables be replicated?</source>
        <translation>Lassen sich diese Tabellen replizieren?</translation>
    </message>
    <message>
        <source>Is the source ready?</source>
        <translation>Ist die Quelle bereit?</translation>
    </message>
    <message>
        <source>Is the target ready?</source>
        <translation>Ist das Ziel bereit?</translation>
    </message>
    <message>
        <source>Mend what has failed, or go back and untick that table. Select several rows to mend them at once.</source>
        <translation>Beheben Sie, was fehlgeschlagen ist, oder gehen Sie zurück und wählen Sie die Tabelle ab. Markieren Sie mehrere Zeilen, um sie zusammen zu beheben.</translation>
    </message>
    <message>
        <source>Select a row to see its fix. You can run the SQL from here, or copy it for whoever has the rights.</source>
        <translation>Wählen Sie eine Zeile, um die Abhilfe zu sehen. Sie können das SQL hier ausführen oder für jemanden mit den nötigen Rechten kopieren.</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehlgeschlagen</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>Warnung</translation>
    </message>
    <message>
        <source>On Finish</source>
        <translation>Beim Fertigstellen</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>Bestanden</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>Befund</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>Prüfungen</translation>
    </message>
    <message>
        <source>Outcome of the fix</source>
        <translation>Ergebnis der Abhilfe</translation>
    </message>
    <message>
        <source>Check &amp;again</source>
        <translation>&amp;Erneut prüfen</translation>
    </message>
    <message>
        <source>Tables do not fit</source>
        <translation>Tabellen passen nicht</translation>
    </message>
    <message>
        <source>%1

The replication stops at the first row that the target refuses, until you have mended it. Nothing is lost.</source>
        <translation>%1

Die Replikation stoppt bei der ersten Zeile, die das Ziel ablehnt, bis Sie dies behoben haben. Nichts geht verloren.</translation>
    </message>
    <message>
        <source>Go on anyway</source>
        <translation>Trotzdem fortfahren</translation>
    </message>
    <message>
        <source>Not ready. Checks that have failed: %1</source>
        <translation>Nicht bereit. Fehlgeschlagene Prüfungen: %1</translation>
    </message>
    <message>
        <source>Ready. Warnings to read: %1</source>
        <translation>Bereit. Zu lesende Warnungen: %1</translation>
    </message>
    <message>
        <source>Ready.</source>
        <translation>Bereit.</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>Wird geprüft…</translation>
    </message>
    <message>
        <source>Running the SQL…</source>
        <translation>Das SQL wird ausgeführt…</translation>
    </message>
    <message>
        <source>The SQL has run. Now restart the database server, then press Check again.</source>
        <translation>Das SQL wurde ausgeführt. Starten Sie nun den Datenbankserver neu und drücken Sie dann „Erneut prüfen“.</translation>
    </message>
    <message>
        <source>The SQL has run, but its check has not passed yet. Check again, or run it as an administrator.</source>
        <translation>Das SQL wurde ausgeführt, aber die Prüfung ist noch nicht bestanden. Prüfen Sie erneut oder führen Sie es als Administrator aus.</translation>
    </message>
    <message>
        <source>Mended, and no longer true: %1</source>
        <translation>Behoben und nicht mehr zutreffend: %1</translation>
    </message>
    <message>
        <source>The checks that you selected are mended.</source>
        <translation>Die gewählten Befunde sind behoben.</translation>
    </message>
</context>
<context>
    <name>twintrail::CloseQuestion</name>
    <message>
        <source>Close Twintrail</source>
        <translation>Twintrail schließen</translation>
    </message>
    <message>
        <source>Replication is running in this window.</source>
        <translation>In diesem Fenster läuft eine Replikation.</translation>
    </message>
    <message>
        <source>If it stops, nothing is lost, but each source holds its log until replication runs again, and that log can fill the source&apos;s disk.

In the background it goes on uninterrupted until every process is stopped. Open Twintrail again to watch it.</source>
        <translation>Wenn sie stoppt, geht nichts verloren, aber jede Quelle hält ihr Log vor, bis die Replikation wieder läuft. Dieses Log kann den Datenträger der Quelle füllen.

Im Hintergrund läuft sie ohne Unterbrechung weiter, bis alle Prozesse gestoppt sind. Öffnen Sie Twintrail erneut, um sie zu beobachten.</translation>
    </message>
    <message>
        <source>Continue in the &amp;background</source>
        <translation>Im &amp;Hintergrund fortsetzen</translation>
    </message>
    <message>
        <source>&amp;Stop and close</source>
        <translation>&amp;Stoppen und schließen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>twintrail::CommandFeedback</name>
    <message>
        <source>Refusal</source>
        <translation>Ablehnung</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>Warnungen</translation>
    </message>
</context>
<context>
    <name>twintrail::CompareColumnChoice</name>
    <message>
        <source>The table&apos;s columns</source>
        <translation>Die Spalten der Tabelle</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>Spalte</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>Schlüssel</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>Ausgelassen</translation>
    </message>
    <message>
        <source>Reading the columns…</source>
        <translation>Die Spalten werden gelesen…</translation>
    </message>
    <message>
        <source>Choose a table to set its key or leave columns out.</source>
        <translation>Wählen Sie eine Tabelle, um ihren Schlüssel festzulegen oder Spalten auszulassen.</translation>
    </message>
    <message>
        <source>%1 is part of the key</source>
        <translation>%1 ist Teil des Schlüssels</translation>
    </message>
    <message>
        <source>Leave %1 out</source>
        <translation>%1 auslassen</translation>
    </message>
    <message>
        <source>A mask below leaves it out, together with other columns.</source>
        <translation>Eine Maske unten lässt sie zusammen mit anderen Spalten aus.</translation>
    </message>
</context>
<context>
    <name>twintrail::CompareDialog</name>
    <message>
        <source>Compare</source>
        <translation>Vergleich</translation>
    </message>
    <message>
        <source>Refusal</source>
        <translation>Ablehnung</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Export</translation>
    </message>
    <message>
        <source>&amp;Compare all tables</source>
        <translation>Alle Tabellen &amp;vergleichen</translation>
    </message>
    <message>
        <source>&amp;Edit task…</source>
        <translation>Aufgabe &amp;bearbeiten…</translation>
    </message>
    <message>
        <source>Rem&amp;ove task…</source>
        <translation>Aufgabe ent&amp;fernen…</translation>
    </message>
    <message>
        <source>E&amp;xport report…</source>
        <translation>Bericht e&amp;xportieren…</translation>
    </message>
    <message>
        <source>Compare: %1</source>
        <translation>Vergleich: %1</translation>
    </message>
    <message>
        <source>Tasks</source>
        <translation>Aufgaben</translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>Wird gestoppt…</translation>
    </message>
    <message>
        <source>Is the target equal to the source?</source>
        <translation>Stimmt das Ziel mit der Quelle überein?</translation>
    </message>
    <message>
        <source>A comparison reads both databases row by row while replication goes on, and changes nothing. To compare a sample, leave columns out or set a schedule, add a task.</source>
        <translation>Ein Vergleich liest beide Datenbanken Zeile für Zeile, während die Replikation weiterläuft, und ändert nichts. Für eine Stichprobe, ausgelassene Spalten oder einen Zeitplan legen Sie eine Aufgabe an.</translation>
    </message>
    <message>
        <source>&amp;Add task…</source>
        <translation>&amp;Neue Aufgabe…</translation>
    </message>
    <message>
        <source>Re&amp;fresh</source>
        <translation>A&amp;ktualisieren</translation>
    </message>
    <message>
        <source>Reads the source&apos;s list of tables again. The results are always up to date.</source>
        <translation>Liest die Tabellenliste der Quelle neu. Die Ergebnisse sind immer aktuell.</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Export the report</source>
        <translation>Bericht exportieren</translation>
    </message>
    <message>
        <source>&amp;Compare these tables (%L1)</source>
        <translation>Diese Tabellen &amp;vergleichen (%L1)</translation>
    </message>
    <message>
        <source>The source&apos;s tables could not be listed: %1</source>
        <translation>Die Tabellen der Quelle ließen sich nicht auflisten: %1</translation>
    </message>
    <message>
        <source>Adding the task…</source>
        <translation>Die Aufgabe wird angelegt…</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>Wird gestartet…</translation>
    </message>
    <message>
        <source>Remove the task %1 with its results? No row in either database is changed.</source>
        <translation>Die Aufgabe %1 samt Ergebnissen entfernen? In keiner der beiden Datenbanken wird eine Zeile geändert.</translation>
    </message>
    <message>
        <source>This ends the resynchronisation without a proof that its tables are equal.</source>
        <translation>Dies beendet die Resynchronisierung ohne Nachweis, dass ihre Tabellen gleich sind.</translation>
    </message>
    <message>
        <source>Remove task</source>
        <translation>Aufgabe entfernen</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Removing…</source>
        <translation>Wird entfernt…</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>Wird exportiert…</translation>
    </message>
    <message>
        <source>The report is exported to %1</source>
        <translation>Der Bericht wurde nach %1 exportiert</translation>
    </message>
</context>
<context>
    <name>twintrail::CompareDifferenceModel</name>
    <message>
        <source>(no row)</source>
        <translation>(keine Zeile)</translation>
    </message>
    <message>
        <source>(same)</source>
        <translation>(gleich)</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>Abweichung</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>Schlüssel</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Quelle</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Ziel</translation>
    </message>
</context>
<context>
    <name>twintrail::CompareReportModel</name>
    <message>
        <source>%L1%</source>
        <translation>%L1 %</translation>
    </message>
    <message>
        <source>Click to see these rows side by side.</source>
        <translation>Klicken Sie, um diese Zeilen nebeneinander zu sehen.</translation>
    </message>
    <message>
        <source>Of %L1 chunks, %L2 are read from the source and %L3 are compared with the target.</source>
        <translation>Von %L1 Blöcken sind %L2 aus der Quelle gelesen und %L3 mit dem Ziel verglichen.</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Matched</source>
        <translation>Gleich</translation>
    </message>
    <message>
        <source>Chunks</source>
        <translation>Blöcke</translation>
    </message>
    <message>
        <source>Compared</source>
        <translation>Verglichen</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Hinweise</translation>
    </message>
</context>
<context>
    <name>twintrail::CompareReportView</name>
    <message>
        <source>The tables and their results</source>
        <translation>Die Tabellen und ihre Ergebnisse</translation>
    </message>
    <message>
        <source>Show failed or &amp;missed only</source>
        <translation>Nur Ab&amp;weichungen</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Hinweise</translation>
    </message>
    <message>
        <source>Ticks or unticks the tables that are shown. Run and Repair take the ticked ones.</source>
        <translation>Wählt die angezeigten Tabellen aus oder ab. „Starten“ und „Reparieren“ gelten für die ausgewählten.</translation>
    </message>
    <message>
        <source>Search tables</source>
        <translation>Tabellen suchen</translation>
    </message>
    <message>
        <source>Lists only the tables with failed, missed or extra rows.</source>
        <translation>Zeigt nur Tabellen mit abweichenden, fehlenden oder überzähligen Zeilen.</translation>
    </message>
    <message>
        <source>No table matches the filters.</source>
        <translation>Keine Tabelle passt zu den Filtern.</translation>
    </message>
    <message>
        <source>&amp;Ticked tables: %L1 of %L2</source>
        <translation>&amp;Ausgewählt: %L1 von %L2</translation>
    </message>
</context>
<context>
    <name>twintrail::CompareRowsDialog</name>
    <message>
        <source>Differing rows: %1</source>
        <translation>Abweichende Zeilen: %1</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>Spalte</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Quelle</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Ziel</translation>
    </message>
    <message>
        <source>Caution</source>
        <translation>Achtung</translation>
    </message>
    <message>
        <source>Differing rows</source>
        <translation>Abweichende Zeilen</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Export</translation>
    </message>
    <message>
        <source>First page</source>
        <translation>Erste Seite</translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation>Vorige Seite</translation>
    </message>
    <message>
        <source>Next page</source>
        <translation>Nächste Seite</translation>
    </message>
    <message>
        <source>Last page</source>
        <translation>Letzte Seite</translation>
    </message>
    <message>
        <source>&amp;Show:</source>
        <translation>&amp;Anzeigen:</translation>
    </message>
    <message>
        <source>The columns of the row under the cursor</source>
        <translation>Die Spalten der aktuellen Zeile</translation>
    </message>
    <message>
        <source>The first row shown</source>
        <translation>Die erste angezeigte Zeile</translation>
    </message>
    <message>
        <source>Type the number of a row to go there.</source>
        <translation>Geben Sie eine Zeilennummer ein, um dorthin zu springen.</translation>
    </message>
    <message>
        <source>E&amp;xport as CSV…</source>
        <translation>Als CSV e&amp;xportieren…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>Wird exportiert…</translation>
    </message>
    <message>
        <source>Export the differing rows</source>
        <translation>Abweichende Zeilen exportieren</translation>
    </message>
    <message>
        <source>All differences (%L1)</source>
        <translation>Alle Abweichungen (%L1)</translation>
    </message>
    <message>
        <source>Failed: the values differ (%L1)</source>
        <translation>Abweichend: Werte verschieden (%L1)</translation>
    </message>
    <message>
        <source>Missed: only in the source (%L1)</source>
        <translation>Fehlend: nur in der Quelle (%L1)</translation>
    </message>
    <message>
        <source>Extra: only in the target (%L1)</source>
        <translation>Überzählig: nur im Ziel (%L1)</translation>
    </message>
    <message>
        <source>There are no such rows.</source>
        <translation>Es gibt keine solchen Zeilen.</translation>
    </message>
    <message>
        <source>Rows %L1 to %L2 of %L3</source>
        <translation>Zeilen %L1 bis %L2 von %L3</translation>
    </message>
    <message>
        <source>Rows exported: %L1, to %2</source>
        <translation>Exportierte Zeilen: %L1, nach %2</translation>
    </message>
</context>
<context>
    <name>twintrail::CompareTaskEditor</name>
    <message>
        <source>Edit the task %1</source>
        <translation>Aufgabe %1 bearbeiten</translation>
    </message>
    <message>
        <source>Add a comparison task</source>
        <translation>Vergleichsaufgabe anlegen</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleichen</translation>
    </message>
    <message>
        <source>What a run would compare</source>
        <translation>Was ein Lauf vergleichen würde</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>&amp;Speichern</translation>
    </message>
    <message>
        <source>&amp;Tables</source>
        <translation>&amp;Tabellen</translation>
    </message>
    <message>
        <source>&amp;Keys and columns</source>
        <translation>S&amp;chlüssel und Spalten</translation>
    </message>
    <message>
        <source>&amp;Rows and schedule</source>
        <translation>&amp;Zeilen und Zeitplan</translation>
    </message>
    <message>
        <source>&amp;Advanced</source>
        <translation>&amp;Erweitert</translation>
    </message>
    <message>
        <source>&amp;Preview</source>
        <translation>&amp;Vorschau</translation>
    </message>
    <message>
        <source>Reading the source&apos;s tables…</source>
        <translation>Die Tabellen der Quelle werden gelesen…</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>Apply</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Ziel</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>Schlüssel</translation>
    </message>
    <message>
        <source>(whole rows)</source>
        <translation>(ganze Zeilen)</translation>
    </message>
    <message>
        <source>Compared columns</source>
        <translation>Verglichene Spalten</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Hinweise</translation>
    </message>
    <message>
        <source>Show &amp;JSON</source>
        <translation>&amp;JSON anzeigen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Tick at least one table.</source>
        <translation>Wählen Sie mindestens eine Tabelle aus.</translation>
    </message>
    <message>
        <source>Reading both databases&apos; tables…</source>
        <translation>Die Tabellen beider Datenbanken werden gelesen…</translation>
    </message>
    <message>
        <source>No table would be compared.</source>
        <translation>Es würde keine Tabelle verglichen.</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>Wird gespeichert…</translation>
    </message>
</context>
<context>
    <name>twintrail::CompareTaskPage</name>
    <message>
        <source>&amp;Run…</source>
        <translation>&amp;Starten…</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>St&amp;oppen</translation>
    </message>
    <message>
        <source>Show ro&amp;ws…</source>
        <translation>&amp;Zeilen anzeigen…</translation>
    </message>
    <message>
        <source>Re&amp;pair…</source>
        <translation>&amp;Reparieren…</translation>
    </message>
    <message>
        <source>Why the run has failed</source>
        <translation>Warum der Lauf fehlgeschlagen ist</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>Bemerkung</translation>
    </message>
    <message>
        <source>The apply whose report is shown</source>
        <translation>Das Apply, dessen Bericht angezeigt wird</translation>
    </message>
    <message>
        <source>%1 (different)</source>
        <translation>%1 (ungleich)</translation>
    </message>
    <message>
        <source>No table of the capture matches this task. Edit it to choose some.</source>
        <translation>Keine Tabelle des Captures passt zu dieser Aufgabe. Bearbeiten Sie sie, um Tabellen zu wählen.</translation>
    </message>
    <message>
        <source>The capture has no apply yet, so there is nothing to compare with.</source>
        <translation>Das Capture hat noch kein Apply; es gibt also nichts zu vergleichen.</translation>
    </message>
    <message>
        <source>This task belongs to a resynchronisation, which compares and repairs by itself.</source>
        <translation>Diese Aufgabe gehört zu einer Resynchronisierung, die selbstständig vergleicht und repariert.</translation>
    </message>
    <message>
        <source>This task does not cover these tables; edit it, or add another: %1</source>
        <translation>Diese Aufgabe umfasst diese Tabellen nicht; bearbeiten Sie sie oder legen Sie eine weitere an: %1</translation>
    </message>
</context>
<context>
    <name>twintrail::ConnectionForm</name>
    <message>
        <source>What is wrong with the URL</source>
        <translation>Was an der URL falsch ist</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>Warnungen</translation>
    </message>
    <message>
        <source>Outcome of the test</source>
        <translation>Ergebnis des Tests</translation>
    </message>
    <message>
        <source>Optional: paste one, and it fills in the fields below</source>
        <translation>Optional: Eine eingefügte URL füllt die Felder unten aus</translation>
    </message>
    <message>
        <source>&amp;Test connection</source>
        <translation>Verbindung &amp;testen</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>Verbindung wird aufgebaut…</translation>
    </message>
    <message>
        <source>Tested against %1.</source>
        <translation>Getestet mit %1.</translation>
    </message>
    <message>
        <source>The database&apos;s file.</source>
        <translation>Die Datei der Datenbank.</translation>
    </message>
    <message>
        <source>The database&apos;s file. One that does not exist is created.</source>
        <translation>Die Datei der Datenbank. Fehlt sie, wird sie angelegt.</translation>
    </message>
    <message>
        <source>The database&apos;s name.</source>
        <translation>Der Name der Datenbank.</translation>
    </message>
    <message>
        <source>%1 cannot be a source.</source>
        <translation>%1 kann keine Quelle sein.</translation>
    </message>
    <message>
        <source>%1 cannot be a target.</source>
        <translation>%1 kann kein Ziel sein.</translation>
    </message>
    <message>
        <source>Connected to %1.</source>
        <translation>Verbunden mit %1.</translation>
    </message>
    <message>
        <source>%1 does not exist yet.</source>
        <translation>%1 existiert noch nicht.</translation>
    </message>
    <message>
        <source>Not yet run against a real server.</source>
        <translation>Noch nicht gegen einen echten Server ausgeführt.</translation>
    </message>
</context>
<context>
    <name>twintrail::ConnectionPage</name>
    <message>
        <source>Which database is the source?</source>
        <translation>Welche Datenbank ist die Quelle?</translation>
    </message>
    <message>
        <source>Which database is the target?</source>
        <translation>Welche Datenbank ist das Ziel?</translation>
    </message>
    <message>
        <source>Twintrail copies its rows, then follows its changes while it stays in use. You see all that will be done before it is done.</source>
        <translation>Twintrail kopiert ihre Zeilen und folgt dann ihren Änderungen, während sie in Betrieb bleibt. Sie sehen vorher alles, was geschehen wird.</translation>
    </message>
    <message>
        <source>It receives the rows, and then each change. Tables that it lacks are created for you.</source>
        <translation>Sie erhält die Zeilen und danach jede Änderung. Fehlende Tabellen werden für Sie angelegt.</translation>
    </message>
    <message>
        <source>Checking the source…</source>
        <translation>Die Quelle wird geprüft…</translation>
    </message>
    <message>
        <source>Checking the target…</source>
        <translation>Das Ziel wird geprüft…</translation>
    </message>
</context>
<context>
    <name>twintrail::DesktopNotices</name>
    <message>
        <source>Notifications</source>
        <translation>Benachrichtigungen</translation>
    </message>
    <message>
        <source>There are more; incident list shows all.</source>
        <translation>Es gibt weitere; incident list zeigt alle.</translation>
    </message>
    <message numerus="yes">
        <source>And %n more.</source>
        <translation>
            <numerusform>Und %n weiterer.</numerusform>
            <numerusform>Und %n weitere.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>twintrail::DetailsTab</name>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message>
        <source>Refresh</source>
        <translation>Aktualisieren</translation>
    </message>
</context>
<context>
    <name>twintrail::EditDialog</name>
    <message>
        <source>Edit Capture %1 – %2</source>
        <translation>Capture %1 bearbeiten – %2</translation>
    </message>
    <message>
        <source>Edit Apply %1 – %2</source>
        <translation>Apply %1 bearbeiten – %2</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>&amp;Restart Now</source>
        <translation>Jetzt &amp;neu starten</translation>
    </message>
    <message>
        <source>Cancelled. The changes may have been saved by then; saving again does no harm.</source>
        <translation>Abgebrochen. Die Änderungen wurden möglicherweise schon gespeichert; erneutes Speichern schadet nicht.</translation>
    </message>
    <message>
        <source>Cancelled. Close this form, and open it again.</source>
        <translation>Abgebrochen. Schließen Sie dieses Formular und öffnen Sie es erneut.</translation>
    </message>
    <message>
        <source>&amp;Validate</source>
        <translation>&amp;Prüfen</translation>
    </message>
    <message>
        <source>Show &amp;JSON</source>
        <translation>&amp;JSON anzeigen</translation>
    </message>
    <message>
        <source>&amp;Delete…</source>
        <translation>&amp;Löschen…</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>&amp;Speichern</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Stop the process first.</source>
        <translation>Stoppen Sie zuerst den Prozess.</translation>
    </message>
    <message>
        <source>Nothing was saved. Correct what is marked, and save again.</source>
        <translation>Nichts wurde gespeichert. Korrigieren Sie die markierten Angaben und speichern Sie erneut.</translation>
    </message>
    <message>
        <source>Reading the settings…</source>
        <translation>Die Einstellungen werden gelesen…</translation>
    </message>
    <message>
        <source>Nothing has changed.</source>
        <translation>Nichts wurde geändert.</translation>
    </message>
    <message>
        <source>Checking and saving…</source>
        <translation>Wird geprüft und gespeichert…</translation>
    </message>
    <message>
        <source>Nothing was saved.</source>
        <translation>Nichts wurde gespeichert.</translation>
    </message>
    <message>
        <source>Saved. The process goes on with its earlier settings until it is restarted.</source>
        <translation>Gespeichert. Der Prozess läuft bis zum Neustart mit den bisherigen Einstellungen weiter.</translation>
    </message>
    <message>
        <source>Saved. The next run uses these settings.</source>
        <translation>Gespeichert. Der nächste Lauf verwendet diese Einstellungen.</translation>
    </message>
    <message>
        <source>Restart the process?</source>
        <translation>Prozess neu starten?</translation>
    </message>
    <message>
        <source>The settings are saved. The process is running, and takes them up when it is restarted. A restart loses no change.</source>
        <translation>Die Einstellungen sind gespeichert. Der Prozess läuft und übernimmt sie beim Neustart. Dabei geht keine Änderung verloren.</translation>
    </message>
    <message>
        <source>Restart &amp;Now</source>
        <translation>&amp;Jetzt neu starten</translation>
    </message>
    <message>
        <source>Restart &amp;Later</source>
        <translation>&amp;Später neu starten</translation>
    </message>
    <message>
        <source>Saved. Restarting…</source>
        <translation>Gespeichert. Wird neu gestartet…</translation>
    </message>
    <message>
        <source>Saved and restarted with the new settings.</source>
        <translation>Gespeichert und mit den neuen Einstellungen neu gestartet.</translation>
    </message>
    <message>
        <source>Close without saving?</source>
        <translation>Ohne Speichern schließen?</translation>
    </message>
    <message>
        <source>The changes in this form are not saved, and will be lost.</source>
        <translation>Die Änderungen in diesem Formular sind nicht gespeichert und gehen verloren.</translation>
    </message>
    <message>
        <source>Discard the changes</source>
        <translation>Änderungen verwerfen</translation>
    </message>
</context>
<context>
    <name>twintrail::EditTabs</name>
    <message>
        <source>Settings of the process</source>
        <translation>Einstellungen des Prozesses</translation>
    </message>
    <message>
        <source>General</source>
        <translation>Allgemein</translation>
    </message>
    <message>
        <source>Database Settings</source>
        <translation>Datenbank</translation>
    </message>
    <message>
        <source>Lists of schema.table, with % for any characters. An exclude list wins over its include list.</source>
        <translation>Listen von schema.tabelle, mit % für beliebige Zeichen. Eine Ausschlussliste hat Vorrang vor ihrer Einschlussliste.</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>Tabellen</translation>
    </message>
    <message>
        <source>Process Parameters</source>
        <translation>Prozessparameter</translation>
    </message>
    <message>
        <source>They hold for all applies of this capture. The first rule that matches a table or a column decides it.</source>
        <translation>Sie gelten für alle Applys dieses Captures. Die erste Regel, die auf eine Tabelle oder Spalte passt, entscheidet.</translation>
    </message>
    <message>
        <source>They hold for this apply only, and see the names that the capture&apos;s rules give. The first rule that matches a table or a column decides it.</source>
        <translation>Sie gelten nur für dieses Apply und sehen die Namen, die die Regeln des Captures vergeben. Die erste Regel, die auf eine Tabelle oder Spalte passt, entscheidet.</translation>
    </message>
    <message>
        <source>Rules</source>
        <translation>Regeln</translation>
    </message>
    <message>
        <source>Add a rule</source>
        <translation>Regel hinzufügen</translation>
    </message>
    <message>
        <source>Transformation Rules</source>
        <translation>Transformationen</translation>
    </message>
    <message>
        <source>Filters</source>
        <translation>Filter</translation>
    </message>
    <message>
        <source>A filter skips the ticked operations where its condition is true. Loads are not filtered.</source>
        <translation>Ein Filter überspringt die ausgewählten Operationen, wo seine Bedingung wahr ist. Beim Laden wird nicht gefiltert.</translation>
    </message>
    <message>
        <source>Add a filter</source>
        <translation>Filter hinzufügen</translation>
    </message>
    <message>
        <source>Gates</source>
        <translation>Gates</translation>
    </message>
    <message>
        <source>A gate keeps only the rows where its condition is true, in loads too. A row that moves out is deleted.</source>
        <translation>Ein Gate behält nur die Zeilen, für die seine Bedingung wahr ist, auch beim Laden. Eine Zeile, die herausfällt, wird gelöscht.</translation>
    </message>
    <message>
        <source>Add a gate</source>
        <translation>Gate hinzufügen</translation>
    </message>
    <message>
        <source>Data Filter</source>
        <translation>Datenfilter</translation>
    </message>
    <message>
        <source>Advanced Settings</source>
        <translation>Erweitert</translation>
    </message>
    <message>
        <source>Object &amp;wizard…</source>
        <translation>&amp;Objektassistent…</translation>
    </message>
    <message>
        <source>Move or rename</source>
        <translation>Verschieben oder umbenennen</translation>
    </message>
    <message>
        <source>Leave tables out</source>
        <translation>Tabellen auslassen</translation>
    </message>
    <message>
        <source>Rename a column</source>
        <translation>Spalte umbenennen</translation>
    </message>
    <message>
        <source>Leave a column out</source>
        <translation>Spalte auslassen</translation>
    </message>
    <message>
        <source>Change a type</source>
        <translation>Typ ändern</translation>
    </message>
    <message>
        <source>Change a value</source>
        <translation>Wert ändern</translation>
    </message>
    <message>
        <source>Add a column</source>
        <translation>Spalte hinzufügen</translation>
    </message>
    <message>
        <source>Choose the key</source>
        <translation>Schlüssel wählen</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>Beispiele</translation>
    </message>
</context>
<context>
    <name>twintrail::EngineLink</name>
    <message>
        <source>The window has lost its engine. Try again once the cards are back.</source>
        <translation>Das Fenster hat die Verbindung zur Engine verloren. Versuchen Sie es erneut, sobald die Karten wieder da sind.</translation>
    </message>
    <message>
        <source>The engine is stopped while the backup is restored.</source>
        <translation>Die Engine ist gestoppt, während die Sicherung wiederhergestellt wird.</translation>
    </message>
</context>
<context>
    <name>twintrail::FailurePane</name>
    <message>
        <source>Error</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>Empfehlung</translation>
    </message>
    <message>
        <source>Statement</source>
        <translation>Anweisung</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>Zeile</translation>
    </message>
    <message>
        <source>In the transaction %1</source>
        <translation>In der Transaktion %1</translation>
    </message>
    <message>
        <source>In the transaction %1, on the table %2</source>
        <translation>In der Transaktion %1, an der Tabelle %2</translation>
    </message>
</context>
<context>
    <name>twintrail::FieldNote</name>
    <message>
        <source>Mistake</source>
        <translation>Eingabefehler</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>Warnung</translation>
    </message>
</context>
<context>
    <name>twintrail::FinishPage</name>
    <message>
        <source>Setting up</source>
        <translation>Einrichtung läuft</translation>
    </message>
    <message>
        <source>A replication is a capture and an apply. Each gets a card, which shows how far the load is.</source>
        <translation>Eine Replikation besteht aus einem Capture und einem Apply. Beide erhalten eine Karte, die den Ladefortschritt zeigt.</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>Warnungen</translation>
    </message>
    <message>
        <source>Mend the cause and press Retry, which goes on from this step. Back and Close undo the steps that are done.</source>
        <translation>Beheben Sie die Ursache und drücken Sie „Wiederholen“, um ab diesem Schritt fortzufahren. „Zurück“ und „Schließen“ machen die erledigten Schritte rückgängig.</translation>
    </message>
    <message>
        <source>Replication is running. Please note:</source>
        <translation>Die Replikation läuft. Bitte beachten Sie:</translation>
    </message>
    <message>
        <source>Retry goes on from this step. Back and Close undo the steps that are done.</source>
        <translation>„Wiederholen“ fährt ab diesem Schritt fort. „Zurück“ und „Schließen“ machen die erledigten Schritte rückgängig.</translation>
    </message>
    <message>
        <source>Undoing…</source>
        <translation>Wird rückgängig gemacht…</translation>
    </message>
    <message>
        <source>Undoing: %1</source>
        <translation>Wird rückgängig gemacht: %1</translation>
    </message>
    <message>
        <source>This step could not be undone. Mend the cause, then press Back again.</source>
        <translation>Dieser Schritt ließ sich nicht rückgängig machen. Beheben Sie die Ursache und drücken Sie erneut „Zurück“.</translation>
    </message>
    <message>
        <source>This step could not be undone, so Twintrail&apos;s objects stay in that database. Press Back or Close again to go on.</source>
        <translation>Dieser Schritt ließ sich nicht rückgängig machen; die Twintrail-Objekte bleiben in dieser Datenbank. Drücken Sie erneut „Zurück“ oder „Schließen“, um fortzufahren.</translation>
    </message>
    <message>
        <source>There is no service, so replication does not start after a reboot. Settings, Service tries again.</source>
        <translation>Es gibt keinen Dienst; die Replikation startet daher nach einem Neustart nicht. Unter Einstellungen, Dienst können Sie es erneut versuchen.</translation>
    </message>
</context>
<context>
    <name>twintrail::FixPanel</name>
    <message>
        <source>Finding and fix</source>
        <translation>Befund und Abhilfe</translation>
    </message>
    <message>
        <source>SQL of the fix</source>
        <translation>SQL der Abhilfe</translation>
    </message>
    <message>
        <source>&amp;Run this SQL</source>
        <translation>SQL &amp;ausführen</translation>
    </message>
    <message>
        <source>Optional; never stored</source>
        <translation>Optional; wird nie gespeichert</translation>
    </message>
    <message numerus="yes">
        <source>%n of the selected checks can be mended by SQL.</source>
        <translation>
            <numerusform>%n der gewählten Befunde lässt sich per SQL beheben.</numerusform>
            <numerusform>%n der gewählten Befunde lassen sich per SQL beheben.</numerusform>
        </translation>
    </message>
    <message>
        <source>Finish installs Twintrail&apos;s own objects with this SQL, so you need do nothing.</source>
        <translation>„Fertigstellen“ installiert die eigenen Objekte von Twintrail mit diesem SQL; Sie müssen nichts tun.</translation>
    </message>
    <message>
        <source>Those that record schema changes can need an administrator&apos;s rights. If this user is none, run it now as one.</source>
        <translation>Die Objekte, die Schemaänderungen aufzeichnen, können Administratorrechte erfordern. Hat dieser Benutzer keine, führen Sie das SQL jetzt als Administrator aus.</translation>
    </message>
    <message>
        <source>This takes effect only after a restart of the database server, which Twintrail never does.</source>
        <translation>Dies wirkt erst nach einem Neustart des Datenbankservers, den Twintrail nie selbst ausführt.</translation>
    </message>
</context>
<context>
    <name>twintrail::FormPage</name>
    <message>
        <source>No channels yet; Settings adds them</source>
        <translation>Noch keine Kanäle; siehe „Einstellungen“</translation>
    </message>
    <message>
        <source>Choose channels (Alt+Down)</source>
        <translation>Kanäle wählen (Alt+Pfeil ab)</translation>
    </message>
</context>
<context>
    <name>twintrail::HeaderBar</name>
    <message>
        <source>&amp;Run all</source>
        <translation>Alle &amp;starten</translation>
    </message>
    <message>
        <source>&amp;Stop all</source>
        <translation>Alle sto&amp;ppen</translation>
    </message>
    <message>
        <source>&amp;New replication</source>
        <translation>&amp;Neue Replikation</translation>
    </message>
    <message>
        <source>Se&amp;ttings</source>
        <translation>&amp;Einstellungen</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>Search the processes by name, database or state</source>
        <translation>Prozesse nach Name, Datenbank oder Status durchsuchen</translation>
    </message>
    <message>
        <source>Compact list</source>
        <translation>Kompakte Liste</translation>
    </message>
    <message>
        <source>Compact list in place of cards (%1)</source>
        <translation>Kompakte Liste statt Karten (%1)</translation>
    </message>
    <message>
        <source>&amp;Incidents</source>
        <translation>&amp;Vorfälle</translation>
    </message>
    <message>
        <source>&amp;Incidents (%L1)</source>
        <translation>&amp;Vorfälle (%L1)</translation>
    </message>
    <message>
        <source>%1 failed</source>
        <translation>%1 fehlgeschlagen</translation>
    </message>
    <message>
        <source>%1 reconnecting</source>
        <translation>%1 getrennt</translation>
    </message>
    <message>
        <source>%1 running</source>
        <translation>%1 aktiv</translation>
    </message>
    <message>
        <source>%1 stopped</source>
        <translation>%1 gestoppt</translation>
    </message>
</context>
<context>
    <name>twintrail::IncidentDetails</name>
    <message>
        <source>What happened</source>
        <translation>Was geschehen ist</translation>
    </message>
    <message>
        <source>What to do</source>
        <translation>Was zu tun ist</translation>
    </message>
    <message numerus="yes">
        <source>%Ln times from %1 to %2</source>
        <translation>
            <numerusform>%Ln-mal von %1 bis %2</numerusform>
            <numerusform>%Ln-mal von %1 bis %2</numerusform>
        </translation>
    </message>
    <message>
        <source>Error</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>Warnung</translation>
    </message>
    <message>
        <source>Information</source>
        <translation>Information</translation>
    </message>
    <message>
        <source>Capture %1</source>
        <translation>Capture %1</translation>
    </message>
    <message>
        <source>Apply %1</source>
        <translation>Apply %1</translation>
    </message>
    <message>
        <source>Press “Fix…” to choose a way out. You need not type any command.</source>
        <translation>Drücken Sie „Beheben…“, um einen Ausweg zu wählen. Sie müssen keinen Befehl eingeben.</translation>
    </message>
    <message>
        <source>Press “Compare…” to see the rows side by side, and to repair them.</source>
        <translation>Drücken Sie „Vergleichen…“, um die Zeilen nebeneinander zu sehen und zu reparieren.</translation>
    </message>
    <message>
        <source>Press “More…” and open Quarantine to see why. Mend the cause, then retry the rows there.</source>
        <translation>Drücken Sie „Mehr…“ und öffnen Sie die Quarantäne, um den Grund zu sehen. Beheben Sie die Ursache und versuchen Sie die Zeilen dort erneut.</translation>
    </message>
</context>
<context>
    <name>twintrail::IncidentsDialog</name>
    <message>
        <source>Severity</source>
        <translation>Schweregrad</translation>
    </message>
    <message>
        <source>Last seen</source>
        <translation>Zuletzt</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>Prozess</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>Anzahl</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Acknowledged</source>
        <translation>Quittiert</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Offen</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>Was geschehen ist</translation>
    </message>
    <message>
        <source>Incidents</source>
        <translation>Vorfälle</translation>
    </message>
    <message>
        <source>Show ac&amp;knowledged</source>
        <translation>Quittierte an&amp;zeigen</translation>
    </message>
    <message>
        <source>&amp;Acknowledge</source>
        <translation>&amp;Quittieren</translation>
    </message>
    <message>
        <source>Acknowledge a&amp;ll shown</source>
        <translation>&amp;Alle angezeigten quittieren</translation>
    </message>
    <message>
        <source>&amp;Go to process</source>
        <translation>Zum &amp;Prozess</translation>
    </message>
    <message>
        <source>&amp;Fix…</source>
        <translation>&amp;Beheben…</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>Search the incidents</source>
        <translation>Vorfälle durchsuchen</translation>
    </message>
    <message>
        <source>Every severity</source>
        <translation>Alle Schweregrade</translation>
    </message>
    <message>
        <source>Warnings and errors</source>
        <translation>Warnungen und Fehler</translation>
    </message>
    <message>
        <source>Errors only</source>
        <translation>Nur Fehler</translation>
    </message>
    <message>
        <source>Every process</source>
        <translation>Alle Prozesse</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>No incident matches the filters.</source>
        <translation>Kein Vorfall passt zu den Filtern.</translation>
    </message>
    <message>
        <source>There are no open incidents.</source>
        <translation>Es gibt keine offenen Vorfälle.</translation>
    </message>
    <message>
        <source>&amp;Compare…</source>
        <translation>&amp;Vergleichen…</translation>
    </message>
    <message>
        <source>&amp;More…</source>
        <translation>&amp;Mehr…</translation>
    </message>
</context>
<context>
    <name>twintrail::LooksPage</name>
    <message>
        <source>As the system</source>
        <translation>Wie das System</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>Hell</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>Dunkel</translation>
    </message>
    <message>
        <source>About the language</source>
        <translation>Hinweis zur Sprache</translation>
    </message>
    <message>
        <source>The language changes when Twintrail is next opened.</source>
        <translation>Die Sprache wechselt beim nächsten Öffnen von Twintrail.</translation>
    </message>
    <message>
        <source>Lan&amp;guage</source>
        <translation>Spra&amp;che</translation>
    </message>
    <message>
        <source>&amp;Appearance</source>
        <translation>&amp;Darstellung</translation>
    </message>
    <message>
        <source>These apply to you, in every workspace. Messages from the engine are in English, and the German texts are translated by machine.</source>
        <translation>Dies gilt für Sie, in jedem Arbeitsbereich. Meldungen der Engine sind englisch, und die deutschen Texte sind maschinell übersetzt.</translation>
    </message>
</context>
<context>
    <name>twintrail::MainWindow</name>
    <message>
        <source>No engine</source>
        <translation>Keine Engine</translation>
    </message>
    <message>
        <source>About the demo</source>
        <translation>Über die Demo</translation>
    </message>
    <message>
        <source>Start the &amp;engine</source>
        <translation>En&amp;gine starten</translation>
    </message>
    <message>
        <source>Attached to a running engine</source>
        <translation>Mit einer laufenden Engine verbunden</translation>
    </message>
    <message>
        <source>The engine runs in this window</source>
        <translation>Die Engine läuft in diesem Fenster</translation>
    </message>
    <message>
        <source>%1 · Workspace %2</source>
        <translation>%1 · Arbeitsbereich %2</translation>
    </message>
    <message>
        <source>Twintrail demo</source>
        <translation>Twintrail-Demo</translation>
    </message>
    <message>
        <source>This is the demo: a shop keeps taking orders in shop.db, and Twintrail keeps reporting.db equal to it. Stop the apply for a while, then run it and watch it catch up. Closing the window removes both files.</source>
        <translation>Dies ist die Demo: Ein Shop nimmt in shop.db laufend Bestellungen an, und Twintrail hält reporting.db auf gleichem Stand. Stoppen Sie das Apply eine Weile, starten Sie es wieder und sehen Sie zu, wie es aufholt. Beim Schließen des Fensters werden beide Dateien entfernt.</translation>
    </message>
</context>
<context>
    <name>twintrail::MaskListDialog</name>
    <message>
        <source>New mask</source>
        <translation>Neue Maske</translation>
    </message>
    <message>
        <source>schema.table, with % for any characters</source>
        <translation>schema.tabelle, mit % für beliebige Zeichen</translation>
    </message>
    <message>
        <source>Mistake</source>
        <translation>Eingabefehler</translation>
    </message>
    <message>
        <source>No masks yet. Type one and press Enter.</source>
        <translation>Noch keine Masken. Geben Sie eine ein und drücken Sie die Eingabetaste.</translation>
    </message>
    <message>
        <source>&amp;Add</source>
        <translation>&amp;Hinzufügen</translation>
    </message>
    <message>
        <source>Remove the selected masks</source>
        <translation>Gewählte Masken entfernen</translation>
    </message>
    <message>
        <source>&amp;Use this list</source>
        <translation>&amp;Liste übernehmen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>twintrail::MaskPage</name>
    <message>
        <source>None</source>
        <translation>Keine</translation>
    </message>
    <message>
        <source>Edit as a list</source>
        <translation>Als Liste bearbeiten</translation>
    </message>
    <message>
        <source>Edit %1 as a list</source>
        <translation>%1 als Liste bearbeiten</translation>
    </message>
</context>
<context>
    <name>twintrail::ObjectWizard</name>
    <message>
        <source>Object Wizard</source>
        <translation>Objektassistent</translation>
    </message>
    <message>
        <source>DML</source>
        <translation>DML</translation>
    </message>
    <message>
        <source>DDL</source>
        <translation>DDL</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>Laden</translation>
    </message>
    <message>
        <source>Refusal</source>
        <translation>Ablehnung</translation>
    </message>
    <message>
        <source>Masks and rules</source>
        <translation>Masken und Regeln</translation>
    </message>
    <message>
        <source>Refresh</source>
        <translation>Aktualisieren</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>&amp;Zurück</translation>
    </message>
    <message>
        <source>&amp;Next</source>
        <translation>&amp;Weiter</translation>
    </message>
    <message>
        <source>&amp;Use these masks and rules</source>
        <translation>Masken und &amp;Regeln übernehmen</translation>
    </message>
    <message>
        <source>Reading the source&apos;s tables…</source>
        <translation>Die Tabellen der Quelle werden gelesen…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>[REMOVED]</source>
        <translation>[ENTFERNT]</translation>
    </message>
    <message>
        <source>Columns changed</source>
        <translation>Spalten geändert</translation>
    </message>
    <message>
        <source>Step 1 of 2: choose a table to rename it, to leave it out, or to change its columns.</source>
        <translation>Schritt 1 von 2: Wählen Sie eine Tabelle, um sie umzubenennen, auszulassen oder ihre Spalten zu ändern.</translation>
    </message>
    <message>
        <source>Step 1 of 2: tick the tables whose changes (DML), schema changes (DDL) and present rows (Load) are replicated. Choose one to rename it or to change its columns.</source>
        <translation>Schritt 1 von 2: Haken Sie die Tabellen an, deren Änderungen (DML), Schemaänderungen (DDL) und vorhandene Zeilen (Laden) repliziert werden. Wählen Sie eine, um sie umzubenennen oder ihre Spalten zu ändern.</translation>
    </message>
    <message>
        <source>Step 2 of 2: these masks and rules go into the form; nothing is saved yet. A mask with % also takes tables that are created later.</source>
        <translation>Schritt 2 von 2: Diese Masken und Regeln kommen ins Formular; noch wird nichts gespeichert. Eine Maske mit % erfasst auch später angelegte Tabellen.</translation>
    </message>
    <message>
        <source>There are no rules.</source>
        <translation>Es gibt keine Regeln.</translation>
    </message>
    <message>
        <source>Discard the choices?</source>
        <translation>Auswahl verwerfen?</translation>
    </message>
    <message>
        <source>What you have chosen in the object wizard is lost.</source>
        <translation>Was Sie im Objektassistenten gewählt haben, geht verloren.</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>Verwerfen</translation>
    </message>
</context>
<context>
    <name>twintrail::ObjectsView</name>
    <message>
        <source>Preview of objects</source>
        <translation>Vorschau der Objekte</translation>
    </message>
    <message>
        <source>Only included tables</source>
        <translation>Nur eingeschlossene Tabellen</translation>
    </message>
    <message>
        <source>No</source>
        <translation>Nein</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>Ja</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>DML</source>
        <translation>DML</translation>
    </message>
    <message>
        <source>DDL</source>
        <translation>DDL</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>Laden</translation>
    </message>
    <message>
        <source>Map</source>
        <translation>Map</translation>
    </message>
    <message>
        <source>Append</source>
        <translation>Anhängen</translation>
    </message>
    <message>
        <source>Truncate</source>
        <translation>Leeren</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Recreate</source>
        <translation>Neu anlegen</translation>
    </message>
    <message numerus="yes">
        <source>Of %n table(s): DML %1, DDL %2, load %3.</source>
        <translation>
            <numerusform>Von %n Tabelle: DML %1, DDL %2, Laden %3.</numerusform>
            <numerusform>Von %n Tabellen: DML %1, DDL %2, Laden %3.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>twintrail::OptionsPage</name>
    <message>
        <source>How should it run?</source>
        <translation>Wie soll die Replikation laufen?</translation>
    </message>
    <message>
        <source>Renaming, filters and all other settings are under Edit on the cards afterwards.</source>
        <translation>Umbenennungen, Filter und alle weiteren Einstellungen finden Sie danach auf den Karten unter „Bearbeiten“.</translation>
    </message>
    <message>
        <source>Tables that hold rows already</source>
        <translation>Tabellen, die schon Zeilen enthalten</translation>
    </message>
    <message>
        <source>The target&apos;s triggers</source>
        <translation>Die Trigger des Ziels</translation>
    </message>
    <message>
        <source>Keep running &amp;unattended</source>
        <translation>&amp;Unbeaufsichtigt weiterlaufen</translation>
    </message>
    <message>
        <source>When you are away</source>
        <translation>In Ihrer Abwesenheit</translation>
    </message>
    <message>
        <source>It starts by itself whenever Twintrail does. When you close the window, choose &quot;Continue in the background&quot; and it is not interrupted. While it is stopped, the source holds its log for it.</source>
        <translation>Die Replikation startet mit Twintrail von selbst. Wählen Sie beim Schließen des Fensters „Im Hintergrund fortsetzen“, dann wird sie nicht unterbrochen. Solange sie gestoppt ist, hält die Quelle ihr Log dafür vor.</translation>
    </message>
    <message>
        <source>The target has rows in %1. What should the load do with them?</source>
        <translation>Das Ziel hat Zeilen in %1. Was soll beim Laden damit geschehen?</translation>
    </message>
    <message>
        <source>Keep them, and merge the source&apos;s rows in</source>
        <translation>Behalten und mit den Zeilen der Quelle zusammenführen</translation>
    </message>
    <message>
        <source>A source row overwrites the one with its key, also later on. Other rows stay.</source>
        <translation>Eine Quellzeile überschreibt die Zeile mit gleichem Schlüssel, auch später. Andere Zeilen bleiben.</translation>
    </message>
    <message>
        <source>Not possible: without a key, the rows of %1 would be doubled.</source>
        <translation>Nicht möglich: Ohne Schlüssel würden die Zeilen von %1 verdoppelt.</translation>
    </message>
    <message>
        <source>Load no table at all: the target equals the source already</source>
        <translation>Gar keine Tabelle laden: Das Ziel gleicht der Quelle schon</translation>
    </message>
    <message>
        <source>Only changes from now on arrive. Compare afterwards to be sure.</source>
        <translation>Nur Änderungen ab jetzt kommen an. Vergleichen Sie danach zur Sicherheit.</translation>
    </message>
    <message>
        <source>Not possible: the target lacks tables that the load must create.</source>
        <translation>Nicht möglich: Im Ziel fehlen Tabellen, die beim Laden angelegt werden müssen.</translation>
    </message>
    <message>
        <source>Empty these tables first</source>
        <translation>Diese Tabellen zuerst leeren</translation>
    </message>
    <message>
        <source>Not from here, as all targets of a capture share its load. Empty them yourself, go back and press Check again.</source>
        <translation>Nicht von hier aus, da alle Ziele eines Captures denselben Ladevorgang nutzen. Leeren Sie sie selbst, gehen Sie zurück und drücken Sie „Erneut prüfen“.</translation>
    </message>
    <message>
        <source>Their rows are deleted for good. Their structure stays.</source>
        <translation>Ihre Zeilen werden endgültig gelöscht. Die Struktur bleibt.</translation>
    </message>
    <message>
        <source>Drop these tables, and create them like the source&apos;s</source>
        <translation>Diese Tabellen entfernen und wie in der Quelle anlegen</translation>
    </message>
    <message>
        <source>Their rows, indexes, triggers and grants are lost for good.</source>
        <translation>Ihre Zeilen, Indizes, Trigger und Rechte gehen endgültig verloren.</translation>
    </message>
    <message>
        <source>Do not load these tables: they equal the source already</source>
        <translation>Diese Tabellen nicht laden: Sie gleichen der Quelle schon</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 auf %2</translation>
    </message>
    <message>
        <source>Should these fire for replicated rows: %1?</source>
        <translation>Sollen diese für replizierte Zeilen ausgelöst werden: %1?</translation>
    </message>
    <message>
        <source>No, keep them quiet (usual)</source>
        <translation>Nein, unterdrücken (üblich)</translation>
    </message>
    <message>
        <source>What the source&apos;s triggers did arrives anyway. Foreign keys are not checked again either. For all other users they act as before.</source>
        <translation>Was die Trigger der Quelle bewirkt haben, kommt ohnehin an. Auch Fremdschlüssel werden nicht erneut geprüft. Für alle anderen Benutzer wirken sie wie bisher.</translation>
    </message>
    <message>
        <source>Not possible for this user. Go back and name one with more rights.</source>
        <translation>Für diesen Benutzer nicht möglich. Gehen Sie zurück und geben Sie einen mit mehr Rechten an.</translation>
    </message>
    <message>
        <source>Yes, let them fire</source>
        <translation>Ja, auslösen</translation>
    </message>
    <message>
        <source>A trigger that the source has too does its work twice. Replication is slower.</source>
        <translation>Ein Trigger, den auch die Quelle hat, wirkt doppelt. Die Replikation ist langsamer.</translation>
    </message>
    <message>
        <source>Choose what the load should do with the tables that hold rows.</source>
        <translation>Wählen Sie, was beim Laden mit den Tabellen geschehen soll, die Zeilen enthalten.</translation>
    </message>
    <message>
        <source>Choose whether the target&apos;s triggers should fire.</source>
        <translation>Wählen Sie, ob die Trigger des Ziels ausgelöst werden sollen.</translation>
    </message>
    <message>
        <source>Planning for the source…</source>
        <translation>Planung für die Quelle…</translation>
    </message>
    <message>
        <source>Planning for the target…</source>
        <translation>Planung für das Ziel…</translation>
    </message>
    <message>
        <source>More of the target&apos;s tables hold rows by now. Go back and press Check again.</source>
        <translation>Inzwischen enthalten weitere Tabellen des Ziels Zeilen. Gehen Sie zurück und drücken Sie „Erneut prüfen“.</translation>
    </message>
    <message>
        <source>%1
Go back to that database&apos;s checks and press Check again.</source>
        <translation>%1
Gehen Sie zurück zu den Prüfungen dieser Datenbank und drücken Sie „Erneut prüfen“.</translation>
    </message>
    <message>
        <source>A systemd service of your account runs this workspace, also after a logout or a reboot. Its passwords are then kept in a file that only you can read, not in the keychain. Settings, Service switches it off again.</source>
        <translation>Ein systemd-Dienst Ihres Kontos betreibt diesen Arbeitsbereich, auch nach einer Abmeldung oder einem Neustart. Seine Passwörter liegen dann in einer Datei, die nur Sie lesen können, nicht im Schlüsselbund. Unter Einstellungen, Dienst schalten Sie ihn wieder aus.</translation>
    </message>
    <message>
        <source>It does not start after a reboot:</source>
        <translation>Nach einem Neustart startet sie nicht:</translation>
    </message>
</context>
<context>
    <name>twintrail::ParameterField</name>
    <message>
        <source>(not set)</source>
        <translation>(nicht gesetzt)</translation>
    </message>
    <message>
        <source>Remove what is stored</source>
        <translation>Gespeicherten Wert entfernen</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>Datei wählen…</translation>
    </message>
    <message>
        <source>What is wrong with %1</source>
        <translation>Was an %1 falsch ist</translation>
    </message>
</context>
<context>
    <name>twintrail::ParameterForm</name>
    <message>
        <source>More settings</source>
        <translation>Weitere Einstellungen</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Datei</translation>
    </message>
    <message>
        <source>This is required.</source>
        <translation>Diese Angabe ist erforderlich.</translation>
    </message>
</context>
<context>
    <name>twintrail::PreviewList</name>
    <message>
        <source>Search tables</source>
        <translation>Tabellen suchen</translation>
    </message>
</context>
<context>
    <name>twintrail::PreviewPanel</name>
    <message>
        <source>State of the preview</source>
        <translation>Status der Vorschau</translation>
    </message>
    <message>
        <source>Refusal</source>
        <translation>Ablehnung</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>Warnungen</translation>
    </message>
    <message>
        <source>Previews</source>
        <translation>Vorschauen</translation>
    </message>
    <message>
        <source>Preview: Objects</source>
        <translation>Vorschau: Objekte</translation>
    </message>
    <message>
        <source>Preview: Transforms</source>
        <translation>Vorschau: Transformationen</translation>
    </message>
    <message>
        <source>Working out the preview…</source>
        <translation>Die Vorschau wird erstellt…</translation>
    </message>
    <message>
        <source>Refresh</source>
        <translation>Aktualisieren</translation>
    </message>
    <message>
        <source>Reads the source&apos;s tables and columns anew.</source>
        <translation>Liest die Tabellen und Spalten der Quelle neu.</translation>
    </message>
    <message>
        <source>The preview was cancelled. Refresh tries again.</source>
        <translation>Die Vorschau wurde abgebrochen. „Aktualisieren“ versucht es erneut.</translation>
    </message>
    <message>
        <source>The preview goes on once the marked value is complete.</source>
        <translation>Die Vorschau geht weiter, sobald der markierte Wert vollständig ist.</translation>
    </message>
</context>
<context>
    <name>twintrail::ProcessButtons</name>
    <message>
        <source>Fix…</source>
        <translation>Beheben…</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Starten</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stoppen</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>Bearbeiten</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleichen</translation>
    </message>
    <message>
        <source>More</source>
        <translation>Mehr</translation>
    </message>
</context>
<context>
    <name>twintrail::ProcessCard</name>
    <message>
        <source>Failure</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Add target</source>
        <translation>Neues Ziel</translation>
    </message>
</context>
<context>
    <name>twintrail::ProcessList</name>
    <message>
        <source>Trail %1</source>
        <translation>Trail %1</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>Prozess</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>Datenbank</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>Umgebung</translation>
    </message>
    <message>
        <source>Changes/s</source>
        <translation>Änd./s</translation>
    </message>
    <message>
        <source>Lag</source>
        <translation>Verzug</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>Bemerkung</translation>
    </message>
    <message>
        <source>Processes</source>
        <translation>Prozesse</translation>
    </message>
    <message>
        <source>Failure</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Add target</source>
        <translation>Neues Ziel</translation>
    </message>
</context>
<context>
    <name>twintrail::ProcessScreens</name>
    <message>
        <source>Starting…</source>
        <translation>Wird gestartet…</translation>
    </message>
    <message>
        <source>No process matches “%1”.</source>
        <translation>Kein Prozess passt zu „%1“.</translation>
    </message>
</context>
<context>
    <name>twintrail::RemovalDialog</name>
    <message>
        <source>Delete Capture %1?</source>
        <translation>Capture %1 löschen?</translation>
    </message>
    <message>
        <source>Delete Apply %1?</source>
        <translation>Apply %1 löschen?</translation>
    </message>
    <message>
        <source>Refusal</source>
        <translation>Ablehnung</translation>
    </message>
    <message>
        <source>&amp;Delete</source>
        <translation>&amp;Löschen</translation>
    </message>
    <message>
        <source>Delete &amp;anyway</source>
        <translation>&amp;Trotzdem löschen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>This deletes the capture&apos;s settings and its trail, and releases what it holds in %1. Your tables and rows stay as they are. It cannot be undone.</source>
        <translation>Dies löscht die Einstellungen und den Trail des Captures und gibt frei, was es in %1 belegt. Ihre Tabellen und Zeilen bleiben unverändert. Es lässt sich nicht rückgängig machen.</translation>
    </message>
    <message>
        <source>This deletes the apply&apos;s settings, and its position and quarantined rows in %1. The replicated tables and rows stay as they are. It cannot be undone.</source>
        <translation>Dies löscht die Einstellungen des Applys sowie seine Position und seine Quarantänezeilen in %1. Die replizierten Tabellen und Zeilen bleiben unverändert. Es lässt sich nicht rückgängig machen.</translation>
    </message>
    <message>
        <source>Deleting…</source>
        <translation>Wird gelöscht…</translation>
    </message>
    <message>
        <source>“Delete anyway” deletes the process here, and shows the SQL that is left to run in the database.</source>
        <translation>„Trotzdem löschen“ löscht den Prozess hier und zeigt das SQL, das in der Datenbank noch auszuführen ist.</translation>
    </message>
    <message>
        <source>The capture is deleted. Until this SQL is run in %1, that database keeps its log for the capture, and its disk can fill up.</source>
        <translation>Das Capture ist gelöscht. Bis dieses SQL in %1 ausgeführt wird, hält diese Datenbank ihr Log für das Capture vor, und ihr Datenträger kann volllaufen.</translation>
    </message>
    <message>
        <source>The apply is deleted. Run this SQL in %1 to remove what it kept there.</source>
        <translation>Das Apply ist gelöscht. Führen Sie dieses SQL in %1 aus, um zu entfernen, was es dort abgelegt hat.</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>twintrail::ReplicationRow</name>
    <message>
        <source>No apply reads this capture&apos;s trail yet.</source>
        <translation>Noch liest kein Apply den Trail dieses Captures.</translation>
    </message>
</context>
<context>
    <name>twintrail::RestPage</name>
    <message>
        <source>Why the REST API is off</source>
        <translation>Warum die REST-API aus ist</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>Switch &amp;on</source>
        <translation>&amp;Einschalten</translation>
    </message>
    <message>
        <source>Switch o&amp;ff</source>
        <translation>A&amp;usschalten</translation>
    </message>
    <message>
        <source>Copy the &amp;token</source>
        <translation>&amp;Token kopieren</translation>
    </message>
    <message>
        <source>Scripts and monitoring can give every command over HTTP. A change holds at once, and for every later engine of this workspace.</source>
        <translation>Skripte und Monitoring können jeden Befehl über HTTP erteilen. Eine Änderung gilt sofort und für jede spätere Engine dieses Arbeitsbereichs.</translation>
    </message>
    <message>
        <source>The token is on the clipboard. Send it as the header X-Token, and keep it as secret as a password.</source>
        <translation>Das Token ist in der Zwischenablage. Senden Sie es im Header X-Token und halten Sie es so geheim wie ein Passwort.</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>Aus</translation>
    </message>
    <message>
        <source>On, at %1</source>
        <translation>Ein, unter %1</translation>
    </message>
    <message>
        <source>&amp;Apply</source>
        <translation>Üb&amp;ernehmen</translation>
    </message>
</context>
<context>
    <name>twintrail::ReviewPage</name>
    <message>
        <source>This is what Finish will do</source>
        <translation>Das geschieht beim Fertigstellen</translation>
    </message>
    <message>
        <source>Figures are estimates from the source&apos;s statistics.</source>
        <translation>Die Zahlen sind Schätzungen aus den Statistiken der Quelle.</translation>
    </message>
    <message>
        <source>Rows that will be lost</source>
        <translation>Zeilen, die verloren gehen</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>Befund</translation>
    </message>
    <message>
        <source>SQL for the source</source>
        <translation>SQL für die Quelle</translation>
    </message>
    <message>
        <source>SQL for the target</source>
        <translation>SQL für das Ziel</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Einstellungen</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>Warnungen</translation>
    </message>
    <message>
        <source>There are no warnings.</source>
        <translation>Es gibt keine Warnungen.</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>Tabellen</translation>
    </message>
    <message>
        <source>Created and loaded</source>
        <translation>Angelegt und geladen</translation>
    </message>
    <message>
        <source>Loaded</source>
        <translation>Geladen</translation>
    </message>
    <message>
        <source>Merged by key</source>
        <translation>Per Schlüssel zusammengeführt</translation>
    </message>
    <message>
        <source>Emptied and loaded</source>
        <translation>Geleert und geladen</translation>
    </message>
    <message>
        <source>Dropped, created and loaded</source>
        <translation>Entfernt, angelegt und geladen</translation>
    </message>
    <message>
        <source>Not loaded</source>
        <translation>Nicht geladen</translation>
    </message>
    <message>
        <source>Missing in the target</source>
        <translation>Fehlt im Ziel</translation>
    </message>
    <message>
        <source>Source table</source>
        <translation>Quelltabelle</translation>
    </message>
    <message>
        <source>Target table</source>
        <translation>Zieltabelle</translation>
    </message>
    <message>
        <source>Will be</source>
        <translation>Wird</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>It and its other targets stay as they are.</source>
        <translation>Sie und ihre anderen Ziele bleiben unverändert.</translation>
    </message>
    <message>
        <source>Its capture is not running. Rows arrive once you run it.</source>
        <translation>Ihr Capture läuft nicht. Zeilen kommen an, sobald Sie es starten.</translation>
    </message>
    <message>
        <source>Twintrail&apos;s own objects will be installed.</source>
        <translation>Die eigenen Objekte von Twintrail werden installiert.</translation>
    </message>
    <message>
        <source>Tables whose changes it will record: %1</source>
        <translation>Tabellen, deren Änderungen aufgezeichnet werden: %1</translation>
    </message>
    <message>
        <source>Tables to read once, while they stay in use: %1</source>
        <translation>Tabellen, die im laufenden Betrieb einmal gelesen werden: %1</translation>
    </message>
    <message>
        <source>That is about %1 rows in %2.</source>
        <translation>Das sind etwa %1 Zeilen in %2.</translation>
    </message>
    <message>
        <source>It has no estimate of their rows.</source>
        <translation>Für ihre Zeilenzahl gibt es keine Schätzung.</translation>
    </message>
    <message>
        <source>%1: %2 of %3 tables</source>
        <translation>%1: %2 von %3 Tabellen</translation>
    </message>
    <message>
        <source>Its triggers stay quiet for replicated rows.</source>
        <translation>Seine Trigger werden für replizierte Zeilen unterdrückt.</translation>
    </message>
    <message>
        <source>Its triggers fire for replicated rows.</source>
        <translation>Seine Trigger werden für replizierte Zeilen ausgelöst.</translation>
    </message>
    <message>
        <source>Replication starts now, and whenever Twintrail starts.</source>
        <translation>Die Replikation startet jetzt und bei jedem Start von Twintrail.</translation>
    </message>
    <message>
        <source>Replication starts now. Once stopped, it waits for you.</source>
        <translation>Die Replikation startet jetzt. Einmal gestoppt, wartet sie auf Sie.</translation>
    </message>
    <message>
        <source>Apply %1</source>
        <translation>Apply %1</translation>
    </message>
    <message>
        <source>Capture %1</source>
        <translation>Capture %1</translation>
    </message>
    <message>
        <source>Source: %1</source>
        <translation>Quelle: %1</translation>
    </message>
    <message>
        <source>Target: %1</source>
        <translation>Ziel: %1</translation>
    </message>
    <message>
        <source>In %1, all rows of %2 will be deleted for good.</source>
        <translation>In %1 werden alle Zeilen von %2 endgültig gelöscht.</translation>
    </message>
    <message>
        <source>Beside this, the first run takes its place in the source&apos;s log.</source>
        <translation>Außerdem reserviert der erste Lauf seine Position im Log der Quelle.</translation>
    </message>
    <message>
        <source>Beside this, the load creates, empties and fills tables as the tab Tables lists.</source>
        <translation>Außerdem werden beim Laden Tabellen angelegt, geleert und gefüllt, wie der Reiter „Tabellen“ zeigt.</translation>
    </message>
    <message>
        <source>Warnings (%1)</source>
        <translation>Warnungen (%1)</translation>
    </message>
    <message>
        <source>Delete rows in the target</source>
        <translation>Zeilen im Ziel löschen</translation>
    </message>
    <message>
        <source>Delete them and finish</source>
        <translation>Löschen und fertigstellen</translation>
    </message>
    <message>
        <source>A systemd service of your account runs it, also after a reboot.</source>
        <translation>Ein systemd-Dienst Ihres Kontos betreibt sie, auch nach einem Neustart.</translation>
    </message>
</context>
<context>
    <name>twintrail::RowPager</name>
    <message>
        <source>Previous</source>
        <translation>Zurück</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>Weiter</translation>
    </message>
    <message>
        <source>%L1 to %L2 of %L3</source>
        <translation>%L1 bis %L2 von %L3</translation>
    </message>
</context>
<context>
    <name>twintrail::RulePage</name>
    <message>
        <source>Another rule has this number.</source>
        <translation>Eine andere Regel hat diese Nummer.</translation>
    </message>
</context>
<context>
    <name>twintrail::RuleRow</name>
    <message>
        <source>Rule</source>
        <translation>Regel</translation>
    </message>
    <message>
        <source>from:to, such as public.orders:shop.sales</source>
        <translation>von:nach, etwa public.orders:shop.sales</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Table in the target, such as public.orders</source>
        <translation>Tabelle im Ziel, etwa public.orders</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>Beschreibung</translation>
    </message>
    <message>
        <source>Description (optional)</source>
        <translation>Beschreibung (optional)</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>Nummer</translation>
    </message>
    <message>
        <source>Rules are tried in the order of their numbers.</source>
        <translation>Regeln werden in der Reihenfolge ihrer Nummern geprüft.</translation>
    </message>
    <message>
        <source>Remove this rule</source>
        <translation>Diese Regel entfernen</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>Überspringen</translation>
    </message>
    <message>
        <source>Condition</source>
        <translation>Bedingung</translation>
    </message>
    <message>
        <source>Condition in the target&apos;s SQL; empty for every row</source>
        <translation>Bedingung im SQL des Ziels; leer für alle Zeilen</translation>
    </message>
    <message>
        <source>Condition in the target&apos;s SQL, such as region = &apos;east&apos;</source>
        <translation>Bedingung im SQL des Ziels, etwa region = &apos;east&apos;</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>Wenn</translation>
    </message>
    <message>
        <source>Tick at least one operation to skip.</source>
        <translation>Wählen Sie mindestens eine Operation zum Überspringen aus.</translation>
    </message>
</context>
<context>
    <name>twintrail::ServicePage</name>
    <message>
        <source>Why there can be no service</source>
        <translation>Warum kein Dienst möglich ist</translation>
    </message>
    <message>
        <source>Switch &amp;on</source>
        <translation>&amp;Einschalten</translation>
    </message>
    <message>
        <source>Switch o&amp;ff</source>
        <translation>A&amp;usschalten</translation>
    </message>
    <message>
        <source>A systemd service of your account runs this workspace&apos;s engine, also after a logout or a reboot, and the window attaches to it. Passwords are then kept in a file that only you can read, not in the keychain.</source>
        <translation>Ein systemd-Dienst Ihres Kontos betreibt die Engine dieses Arbeitsbereichs, auch nach einer Abmeldung oder einem Neustart, und das Fenster verbindet sich mit ihr. Passwörter liegen dann in einer Datei, die nur Sie lesen können, nicht im Schlüsselbund.</translation>
    </message>
    <message>
        <source>Switching interrupts replication for a moment, and nothing is lost. A table that is being loaded starts again, and a running comparison stops. Switched off, the engine runs in this window.</source>
        <translation>Das Ein- und Ausschalten unterbricht die Replikation kurz; nichts geht verloren. Eine Tabelle, die gerade geladen wird, beginnt von vorn, und ein laufender Vergleich stoppt. Ist der Dienst aus, läuft die Engine in diesem Fenster.</translation>
    </message>
    <message>
        <source>On, also after a logout or a reboot</source>
        <translation>Ein, auch nach Abmeldung oder Neustart</translation>
    </message>
    <message>
        <source>On, but only while you are logged in</source>
        <translation>Ein, aber nur solange Sie angemeldet sind</translation>
    </message>
    <message>
        <source>On, but not running</source>
        <translation>Ein, läuft aber nicht</translation>
    </message>
    <message>
        <source>Running, but not started by systemd</source>
        <translation>Läuft, wird aber nicht von systemd gestartet</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>Aus</translation>
    </message>
    <message>
        <source>After a reboot these wait for you, unless you have them start by themselves under Edit: %1.</source>
        <translation>Nach einem Neustart warten diese auf Sie, sofern Sie sie nicht unter Bearbeiten von selbst starten lassen: %1.</translation>
    </message>
</context>
<context>
    <name>twintrail::SettingsDialog</name>
    <message>
        <source>Settings</source>
        <translation>Einstellungen</translation>
    </message>
    <message>
        <source>&amp;Notifications</source>
        <translation>&amp;Benachrichtigungen</translation>
    </message>
    <message>
        <source>REST A&amp;PI</source>
        <translation>REST-A&amp;PI</translation>
    </message>
    <message>
        <source>&amp;Language and appearance</source>
        <translation>&amp;Sprache und Darstellung</translation>
    </message>
    <message>
        <source>&amp;Workspace</source>
        <translation>&amp;Arbeitsbereich</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>&amp;Service</source>
        <translation>&amp;Dienst</translation>
    </message>
</context>
<context>
    <name>twintrail::SetupWizard</name>
    <message>
        <source>Add a target to %1</source>
        <translation>Ziel zu %1 hinzufügen</translation>
    </message>
    <message>
        <source>Set up a replication</source>
        <translation>Replikation einrichten</translation>
    </message>
    <message>
        <source>Refusal</source>
        <translation>Ablehnung</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>&amp;Zurück</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Quelle</translation>
    </message>
    <message>
        <source>Prerequisites</source>
        <translation>Voraussetzungen</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>Tabellen</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Ziel</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>Optionen</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>Übersicht</translation>
    </message>
    <message>
        <source>Finish</source>
        <translation>Fertigstellen</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>&amp;Show the cards</source>
        <translation>&amp;Karten anzeigen</translation>
    </message>
    <message>
        <source>&amp;Retry</source>
        <translation>Wieder&amp;holen</translation>
    </message>
    <message>
        <source>&amp;Finish</source>
        <translation>&amp;Fertigstellen</translation>
    </message>
    <message>
        <source>&amp;Next</source>
        <translation>&amp;Weiter</translation>
    </message>
    <message>
        <source>Nothing is set up yet. Close, and discard what you have entered?</source>
        <translation>Noch ist nichts eingerichtet. Schließen und Ihre Eingaben verwerfen?</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>Verwerfen</translation>
    </message>
    <message>
        <source>Not all could be undone. Any process that is left shows as a card, where Edit can delete it. Until a capture is deleted, its source may hold its log.</source>
        <translation>Nicht alles ließ sich rückgängig machen. Jeder verbliebene Prozess erscheint als Karte und lässt sich dort unter „Bearbeiten“ löschen. Bis ein Capture gelöscht ist, hält seine Quelle womöglich ihr Log vor.</translation>
    </message>
    <message>
        <source>Close anyway</source>
        <translation>Trotzdem schließen</translation>
    </message>
    <message>
        <source>The setup is not complete. Closing removes the processes and objects that it has made so far.</source>
        <translation>Die Einrichtung ist nicht abgeschlossen. Beim Schließen werden die bisher angelegten Prozesse und Objekte entfernt.</translation>
    </message>
    <message>
        <source>Undo and close</source>
        <translation>Rückgängig machen und schließen</translation>
    </message>
</context>
<context>
    <name>twintrail::SqlView</name>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>Kopieren</translation>
    </message>
</context>
<context>
    <name>twintrail::StartScreen</name>
    <message>
        <source>Keep a target database equal to a live source</source>
        <translation>Eine Zieldatenbank auf dem Stand einer aktiven Quelle halten</translation>
    </message>
    <message>
        <source>Set &amp;up a replication</source>
        <translation>Replikation ein&amp;richten</translation>
    </message>
    <message>
        <source>Try the &amp;demo</source>
        <translation>&amp;Demo ausprobieren</translation>
    </message>
    <message>
        <source>Choose a source, its tables and a target. You see every change to either database before it is made.</source>
        <translation>Wählen Sie eine Quelle, ihre Tabellen und ein Ziel. Sie sehen jede Änderung an beiden Datenbanken, bevor sie erfolgt.</translation>
    </message>
    <message>
        <source>Two SQLite files and a live writer. No server is needed.</source>
        <translation>Zwei SQLite-Dateien und laufende Schreibzugriffe. Kein Server nötig.</translation>
    </message>
    <message>
        <source>Twintrail loads the tables, follows every change, and checks that both sides match.</source>
        <translation>Twintrail lädt die Tabellen, folgt jeder Änderung und prüft, ob beide Seiten übereinstimmen.</translation>
    </message>
</context>
<context>
    <name>twintrail::StepList</name>
    <message>
        <source>Waiting</source>
        <translation>Wartet</translation>
    </message>
    <message>
        <source>Working</source>
        <translation>In Arbeit</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Fertig</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehlgeschlagen</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>Abgebrochen</translation>
    </message>
</context>
<context>
    <name>twintrail::TableEditor</name>
    <message>
        <source>&amp;Leave this table out</source>
        <translation>Diese Tabelle &amp;auslassen</translation>
    </message>
    <message>
        <source>Refusal</source>
        <translation>Ablehnung</translation>
    </message>
    <message>
        <source>Reading the columns…</source>
        <translation>Die Spalten werden gelesen…</translation>
    </message>
    <message>
        <source>Untick a column to leave it out. Type into a cell to give it a new name, or a new type in the target&apos;s SQL.</source>
        <translation>Wählen Sie eine Spalte ab, um sie auszulassen. Schreiben Sie in eine Zelle, um ihr einen neuen Namen oder einen neuen Typ im SQL des Ziels zu geben.</translation>
    </message>
    <message>
        <source>New &amp;schema</source>
        <translation>Neues &amp;Schema</translation>
    </message>
    <message>
        <source>New na&amp;me</source>
        <translation>Neuer &amp;Name</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>Spalten</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>Spalte</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>New name</source>
        <translation>Neuer Name</translation>
    </message>
    <message>
        <source>New type</source>
        <translation>Neuer Typ</translation>
    </message>
    <message>
        <source>Choose a table to rename or reshape it</source>
        <translation>Tabelle zum Umbenennen oder Umformen wählen</translation>
    </message>
</context>
<context>
    <name>twintrail::TableTree</name>
    <message>
        <source>Search tables</source>
        <translation>Tabellen suchen</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>Tabellen</translation>
    </message>
    <message>
        <source>Acts on the tables that the search shows.</source>
        <translation>Gilt für die Tabellen, die die Suche zeigt.</translation>
    </message>
    <message>
        <source>Tick all</source>
        <translation>Alle</translation>
    </message>
    <message>
        <source>Tick none</source>
        <translation>Keine</translation>
    </message>
    <message numerus="yes">
        <source>%n table(s)</source>
        <translation>
            <numerusform>%n Tabelle</numerusform>
            <numerusform>%n Tabellen</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n table(s) shown</source>
        <translation>
            <numerusform>%1 von %n Tabelle angezeigt</numerusform>
            <numerusform>%1 von %n Tabellen angezeigt</numerusform>
        </translation>
    </message>
    <message>
        <source>There are no tables.</source>
        <translation>Es gibt keine Tabellen.</translation>
    </message>
    <message>
        <source>No table matches the search.</source>
        <translation>Keine Tabelle passt zur Suche.</translation>
    </message>
</context>
<context>
    <name>twintrail::TableTreeModel</name>
    <message numerus="yes">
        <source>%n table(s)</source>
        <translation>
            <numerusform>%n Tabelle</numerusform>
            <numerusform>%n Tabellen</numerusform>
        </translation>
    </message>
    <message>
        <source>No key</source>
        <translation>Kein Schlüssel</translation>
    </message>
    <message>
        <source>Without a key, an update or a delete finds its row by all values, which is slow in a large table.</source>
        <translation>Ohne Schlüssel sucht ein Update oder Delete seine Zeile über alle Werte, was in einer großen Tabelle langsam ist.</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Zeilen</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Hinweis</translation>
    </message>
</context>
<context>
    <name>twintrail::TablesPage</name>
    <message>
        <source>Which tables are replicated?</source>
        <translation>Welche Tabellen werden repliziert?</translation>
    </message>
    <message>
        <source>Load copies the rows that a table has now. Changes follows its inserts, updates and deletes. Schema follows its ALTER and DROP.</source>
        <translation>„Laden“ kopiert die vorhandenen Zeilen einer Tabelle. „Änderungen“ folgt ihren Inserts, Updates und Deletes. „Schema“ folgt ihren ALTER und DROP.</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>Laden</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>Änderungen</translation>
    </message>
    <message>
        <source>Schema</source>
        <translation>Schema</translation>
    </message>
    <message>
        <source>List &amp;again</source>
        <translation>&amp;Neu auflisten</translation>
    </message>
    <message>
        <source>Where all or most tables are ticked, tables that are created later are replicated too. The review shows the exact masks.</source>
        <translation>Sind alle oder die meisten Tabellen ausgewählt, werden auch später angelegte Tabellen repliziert. Die Übersicht zeigt die genauen Masken.</translation>
    </message>
    <message>
        <source>Listing the tables…</source>
        <translation>Die Tabellen werden aufgelistet…</translation>
    </message>
    <message>
        <source>This database has no tables. Go back and check its name, or create them and list again.</source>
        <translation>Diese Datenbank hat keine Tabellen. Gehen Sie zurück und prüfen Sie ihren Namen, oder legen Sie Tabellen an und listen Sie neu auf.</translation>
    </message>
    <message>
        <source>Tick Load or Changes for at least one table.</source>
        <translation>Wählen Sie „Laden“ oder „Änderungen“ für mindestens eine Tabelle.</translation>
    </message>
    <message>
        <source>Checking the tables…</source>
        <translation>Die Tabellen werden geprüft…</translation>
    </message>
</context>
<context>
    <name>twintrail::TimeChart</name>
    <message>
        <source>%1 at %2</source>
        <translation>%1 um %2</translation>
    </message>
    <message>
        <source>now %1, highest %2</source>
        <translation>jetzt %1, Maximum %2</translation>
    </message>
    <message>
        <source>Measured while it runs.</source>
        <translation>Wird im laufenden Betrieb gemessen.</translation>
    </message>
</context>
<context>
    <name>twintrail::TransformsModel</name>
    <message>
        <source>Joins the key</source>
        <translation>Wird Teil des Schlüssels</translation>
    </message>
    <message>
        <source>Leaves the key</source>
        <translation>Verlässt den Schlüssel</translation>
    </message>
    <message>
        <source>Table removed</source>
        <translation>Tabelle entfernt</translation>
    </message>
    <message>
        <source>Table moved</source>
        <translation>Tabelle verschoben</translation>
    </message>
    <message>
        <source>Table renamed</source>
        <translation>Tabelle umbenannt</translation>
    </message>
    <message>
        <source>Column removed</source>
        <translation>Spalte entfernt</translation>
    </message>
    <message>
        <source>Column added as %1</source>
        <translation>Spalte hinzugefügt als %1</translation>
    </message>
    <message>
        <source>Column added</source>
        <translation>Spalte hinzugefügt</translation>
    </message>
    <message>
        <source>Column renamed</source>
        <translation>Spalte umbenannt</translation>
    </message>
    <message>
        <source>Type %1 → %2</source>
        <translation>Typ %1 → %2</translation>
    </message>
    <message>
        <source>Type changed</source>
        <translation>Typ geändert</translation>
    </message>
    <message>
        <source>Value: %1</source>
        <translation>Wert: %1</translation>
    </message>
    <message>
        <source>Value changed</source>
        <translation>Wert geändert</translation>
    </message>
    <message>
        <source>Key changed</source>
        <translation>Schlüssel geändert</translation>
    </message>
    <message>
        <source>Filtered</source>
        <translation>Gefiltert</translation>
    </message>
    <message>
        <source>Gated</source>
        <translation>Mit Gate</translation>
    </message>
    <message>
        <source>Journal</source>
        <translation>Journal</translation>
    </message>
    <message>
        <source>[ADDED]</source>
        <translation>[NEU]</translation>
    </message>
    <message>
        <source>[REMOVED]</source>
        <translation>[ENTFERNT]</translation>
    </message>
    <message>
        <source>Skips every %1</source>
        <translation>Überspringt jedes %1</translation>
    </message>
    <message>
        <source>Skips %1 where %2</source>
        <translation>Überspringt %1, wenn %2</translation>
    </message>
    <message>
        <source>[FILTER]</source>
        <translation>[FILTER]</translation>
    </message>
    <message>
        <source>[GATE]</source>
        <translation>[GATE]</translation>
    </message>
    <message>
        <source>Keeps the rows where %1</source>
        <translation>Behält die Zeilen mit %1</translation>
    </message>
    <message>
        <source>Old name</source>
        <translation>Alter Name</translation>
    </message>
    <message>
        <source>New name</source>
        <translation>Neuer Name</translation>
    </message>
    <message>
        <source>Effect</source>
        <translation>Wirkung</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>Regel</translation>
    </message>
    <message>
        <source>%1 (capture)</source>
        <translation>%1 (Capture)</translation>
    </message>
</context>
<context>
    <name>twintrail::TransformsView</name>
    <message>
        <source>Preview of transforms</source>
        <translation>Vorschau der Transformationen</translation>
    </message>
    <message>
        <source>Only changed tables</source>
        <translation>Nur geänderte Tabellen</translation>
    </message>
    <message>
        <source>Refusal</source>
        <translation>Ablehnung</translation>
    </message>
    <message>
        <source>Rules that match nothing</source>
        <translation>Regeln ohne Treffer</translation>
    </message>
    <message numerus="yes">
        <source>Rules change %1 of %n table(s).</source>
        <translation>
            <numerusform>Regeln ändern %1 von %n Tabelle.</numerusform>
            <numerusform>Regeln ändern %1 von %n Tabellen.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>twintrail::WayList</name>
    <message>
        <source>Ways out, least loss first</source>
        <translation>Auswege, geringster Verlust zuerst</translation>
    </message>
</context>
<context>
    <name>twintrail::WayReview</name>
    <message>
        <source>Back</source>
        <translation>Zurück</translation>
    </message>
    <message>
        <source>Trying the rule…</source>
        <translation>Die Regel wird erprobt…</translation>
    </message>
    <message>
        <source>The apply gets this rule</source>
        <translation>Das Apply erhält diese Regel</translation>
    </message>
    <message>
        <source>This is done in the database</source>
        <translation>Dies geschieht in der Datenbank</translation>
    </message>
    <message>
        <source>This SQL is run</source>
        <translation>Dieses SQL wird ausgeführt</translation>
    </message>
</context>
<context>
    <name>twintrail::WorkspacePage</name>
    <message>
        <source>Result</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>Settings (*.json);;All files (*)</source>
        <translation>Einstellungen (*.json);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Backups (*.backup);;All files (*)</source>
        <translation>Sicherungen (*.backup);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>&amp;Export settings…</source>
        <translation>Einstellungen e&amp;xportieren…</translation>
    </message>
    <message>
        <source>Writes all processes, channels and comparison tasks as JSON, without passwords.</source>
        <translation>Schreibt alle Prozesse, Kanäle und Vergleichsaufgaben als JSON, ohne Passwörter.</translation>
    </message>
    <message>
        <source>Export settings</source>
        <translation>Einstellungen exportieren</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>Wird exportiert…</translation>
    </message>
    <message>
        <source>&amp;Import settings…</source>
        <translation>Einstellungen &amp;importieren…</translation>
    </message>
    <message>
        <source>Adds those of an exported file: all of them or none. Nothing is started.</source>
        <translation>Fügt die Einträge einer exportierten Datei hinzu: alle oder keinen. Nichts wird gestartet.</translation>
    </message>
    <message>
        <source>Import settings</source>
        <translation>Einstellungen importieren</translation>
    </message>
    <message>
        <source>Importing…</source>
        <translation>Wird importiert…</translation>
    </message>
    <message>
        <source>&amp;Back up…</source>
        <translation>Si&amp;chern…</translation>
    </message>
    <message>
        <source>Copies the settings, secrets and trails into one file, also while processes run.</source>
        <translation>Kopiert Einstellungen, Geheimnisse und Trails in eine Datei, auch während Prozesse laufen.</translation>
    </message>
    <message>
        <source>Back up</source>
        <translation>Sichern</translation>
    </message>
    <message>
        <source>Backing up…</source>
        <translation>Wird gesichert…</translation>
    </message>
    <message>
        <source>&amp;Restore…</source>
        <translation>&amp;Wiederherstellen…</translation>
    </message>
    <message>
        <source>Puts a backup in the place of this workspace&apos;s content, which is set aside and not deleted.</source>
        <translation>Ersetzt den Inhalt dieses Arbeitsbereichs durch eine Sicherung; er wird beiseitegelegt, nicht gelöscht.</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>Wiederherstellen</translation>
    </message>
    <message>
        <source>The workspace&apos;s folder</source>
        <translation>Der Ordner des Arbeitsbereichs</translation>
    </message>
    <message>
        <source>This folder holds the settings, trails and logs:</source>
        <translation>Dieser Ordner enthält die Einstellungen, Trails und Protokolle:</translation>
    </message>
    <message>
        <source>The demo&apos;s workspace is removed when its window closes. Restore in your own window.</source>
        <translation>Der Arbeitsbereich der Demo wird beim Schließen ihres Fensters entfernt. Stellen Sie in Ihrem eigenen Fenster wieder her.</translation>
    </message>
    <message>
        <source>The engine of this workspace runs outside this window. End it, press “Start the engine” here, and restore then.</source>
        <translation>Die Engine dieses Arbeitsbereichs läuft außerhalb dieses Fensters. Beenden Sie sie, drücken Sie hier „Engine starten“ und stellen Sie dann wieder her.</translation>
    </message>
    <message>
        <source>Processes are running. Press “Stop all” first.</source>
        <translation>Es laufen Prozesse. Drücken Sie zuerst „Alle stoppen“.</translation>
    </message>
    <message>
        <source>Restore %1?

The present processes, channels and trails are set aside in the workspace&apos;s folder. Restored processes that start automatically will run at once, so the workspace that was backed up must not be running elsewhere.</source>
        <translation>%1 wiederherstellen?

Die jetzigen Prozesse, Kanäle und Trails werden im Ordner des Arbeitsbereichs beiseitegelegt. Wiederhergestellte Prozesse mit Autostart laufen sofort an; der gesicherte Arbeitsbereich darf daher nirgends sonst laufen.</translation>
    </message>
    <message>
        <source>Restoring…</source>
        <translation>Wird wiederhergestellt…</translation>
    </message>
</context>
</TS>
