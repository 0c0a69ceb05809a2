package org.example.sprout.reminders;

import android.app.Notification;
import android.app.NotificationManager;
import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import java.time.LocalDate;
import org.example.sprout.R;
import org.example.sprout.data.Garden;

/** Tells the user each morning how many plants are due or overdue. */
public final class ReminderReceiver extends BroadcastReceiver {
    @Override
    public void onReceive(Context context, Intent intent) {
        int thirsty = Garden.INSTANCE.dueBy(LocalDate.now()).size();
        if (thirsty == 0) {
            return;
        }
        Notification notification = new Notification.Builder(context, "watering")
                .setSmallIcon(R.drawable.ic_drop)
                .setContentTitle(context.getResources().getQuantityString(R.plurals.need_water, thirsty, thirsty))
                .build();
        context.getSystemService(NotificationManager.class).notify(1, notification);
    }
}
