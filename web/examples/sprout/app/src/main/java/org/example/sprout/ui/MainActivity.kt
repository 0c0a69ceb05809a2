package org.example.sprout.ui

import android.os.Bundle
import androidx.appcompat.app.AppCompatActivity
import androidx.core.os.bundleOf
import androidx.fragment.app.Fragment
import org.example.sprout.R
import org.example.sprout.databinding.ActivityMainBinding

class MainActivity : AppCompatActivity() {
    override fun onCreate(state: Bundle?) {
        super.onCreate(state)
        val binding = ActivityMainBinding.inflate(layoutInflater)
        setContentView(binding.root)
        binding.tabPlants.setOnClickListener { switchTo(PlantListFragment()) }
        binding.tabCalendar.setOnClickListener { switchTo(CalendarFragment()) }
        binding.tabSettings.setOnClickListener { switchTo(SettingsFragment()) }
        if (state == null) switchTo(PlantListFragment())
    }

    private fun switchTo(tab: Fragment) {
        supportFragmentManager.beginTransaction().replace(R.id.container, tab).commit()
    }
}

val Fragment.plantId: Long get() = requireArguments().getLong("plant")

fun Fragment.goTo(screen: Fragment, plantId: Long = 0) {
    screen.arguments = bundleOf("plant" to plantId)
    parentFragmentManager.beginTransaction().replace(R.id.container, screen).addToBackStack(null).commit()
}

fun Fragment.leave() = parentFragmentManager.popBackStack()
