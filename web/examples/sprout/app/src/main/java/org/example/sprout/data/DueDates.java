package org.example.sprout.data;

import android.content.res.Resources;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import org.example.sprout.R;

/** Words a watering's date as the time until it, or since it if it is in the past. */
public final class DueDates {
    private DueDates() {}

    public static String describe(Resources resources, LocalDate watering, LocalDate today) {
        int days = (int) ChronoUnit.DAYS.between(today, watering);
        if (days < 0) {
            return resources.getQuantityString(R.plurals.days_ago, -days, -days);
        }
        if (days <= 1) {
            return resources.getString(days == 0 ? R.string.today : R.string.tomorrow);
        }
        return resources.getString(R.string.in_days, days);
    }
}
