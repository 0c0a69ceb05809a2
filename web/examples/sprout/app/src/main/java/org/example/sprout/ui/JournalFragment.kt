package org.example.sprout.ui

import android.content.Intent
import android.os.Bundle
import android.provider.MediaStore
import android.view.View
import android.view.ViewGroup
import androidx.fragment.app.Fragment
import androidx.recyclerview.widget.RecyclerView
import java.time.format.DateTimeFormatter
import org.example.sprout.R
import org.example.sprout.data.Garden
import org.example.sprout.data.Photo
import org.example.sprout.databinding.FragmentJournalBinding
import org.example.sprout.databinding.ItemPhotoBinding

/** Pictures of one plant, the newest first. */
class JournalFragment : Fragment(R.layout.fragment_journal) {
    override fun onViewCreated(view: View, state: Bundle?) {
        val binding = FragmentJournalBinding.bind(view)
        binding.up.setOnClickListener { leave() }
        binding.takePhoto.setOnClickListener { startActivity(Intent(MediaStore.ACTION_IMAGE_CAPTURE)) }
        Garden.watch(plantId).observe(viewLifecycleOwner) { plant ->
            binding.photoGrid.adapter = Pictures(plant?.photos.orEmpty().sortedByDescending { it.takenOn })
        }
    }

    private class Cell(val binding: ItemPhotoBinding) : RecyclerView.ViewHolder(binding.root)

    private inner class Pictures(val photos: List<Photo>) : RecyclerView.Adapter<Cell>() {
        override fun getItemCount() = photos.size

        override fun onCreateViewHolder(parent: ViewGroup, type: Int) =
            Cell(ItemPhotoBinding.inflate(layoutInflater, parent, false))

        override fun onBindViewHolder(cell: Cell, position: Int) {
            cell.binding.photo.setImageURI(photos[position].uri)
            cell.binding.takenOn.text = photos[position].takenOn.format(DateTimeFormatter.ofPattern("LLLL"))
        }
    }
}
