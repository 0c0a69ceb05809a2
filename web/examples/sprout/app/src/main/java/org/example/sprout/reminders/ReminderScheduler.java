package org.example.sprout.reminders;

import android.app.AlarmManager;
import android.app.PendingIntent;
import android.content.Context;
import android.content.Intent;
import java.time.Clock;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZonedDateTime;

/** Sets the alarm for the next watering reminder. */
public final class ReminderScheduler {
    private final AlarmManager alarms;
    private final PendingIntent reminder;
    private final Clock clock = Clock.systemDefaultZone();

    public ReminderScheduler(Context context) {
        alarms = context.getSystemService(AlarmManager.class);
        Intent intent = new Intent(context, ReminderReceiver.class);
        reminder = PendingIntent.getBroadcast(context, 0, intent, PendingIntent.FLAG_IMMUTABLE);
    }

    public void startOn(LocalDate day, LocalTime time) {
        ZonedDateTime nextAlarm = ZonedDateTime.of(day, time, clock.getZone());
        // An alarm in the past would ring at once.
        if (nextAlarm.isBefore(ZonedDateTime.now(clock))) {
            nextAlarm = nextAlarm.plusDays(1);
        }
        long millis = nextAlarm.toInstant().toEpochMilli();
        alarms.setInexactRepeating(AlarmManager.RTC_WAKEUP, millis, AlarmManager.INTERVAL_DAY, reminder);
    }

    public void stop() {
        alarms.cancel(reminder);
    }
}
